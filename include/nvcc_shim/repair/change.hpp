#pragma once

#include "nvcc_shim/cmdline/command_line.hpp"

namespace shim {

enum class Effect : char {
  /// The same build, spelt so that nvcc accepts it. Reported at `info`.
  respelling,
  /// Follows a setting and needs no attention. Reported at `info`.
  setting,
  /// A setting overrode what the line asked for. Warns, but `strict` allows it.
  override,
  /// Alters what is built. Warns, and `strict` refuses it.
  alteration,
  /// Changes nothing: says why nvcc is about to fail.
  hint
};

std::string_view to_string(Effect effect);

/// One thing that a rule did, and why.
struct Change {
  Effect effect = Effect::respelling;
  std::string reason;
  std::vector<Edit> edits{};
  /// A library that the toolkit lacks, if that is what the change warns of.
  std::string lacking_file{};

  /// Filled in when the change is applied.
  std::string_view rule{};
  Words before{};
  Words after{};

  Change& replace(size_t index, Words words);
  Change& remove(size_t index) { return replace(index, {}); }
  Change& insert(size_t index, Words words);
};

using Changes = std::vector<Change>;

/// Starts a change at the end of `changes`.
Change& propose(Changes& changes, Effect effect, std::string reason);

/// `change` alone, or nothing if it has no edits.
Changes if_any(Change change);

}  // namespace shim
