#pragma once

#include <optional>
#include <vector>

#include "nvcc_shim/cmdline/option.hpp"

namespace shim {

/// The options of one nvcc, and how it recognises them.
class Grammar {
 public:
  /// `summary` comes from `summarise_help` and must outlive the grammar.
  Grammar(std::string_view summary, bool brackets_group);
  Grammar(const Grammar&) = delete;
  Grammar& operator=(const Grammar&) = delete;

  struct Match {
    const Option* option = nullptr;
    /// The value, if the same word holds it.
    std::optional<std::string_view> value;
  };

  /// Recognises a word that starts with a dash. No option means that it is unknown.
  Match match(std::string_view word) const;

  /// Finds "-short" or "--long" exactly.
  const Option* find(std::string_view name) const;

  /// Like `find`, but not an option of another release.
  const Option* find_own(std::string_view name) const;

  /// Every name, without its dashes.
  std::vector<std::string_view> names() const;

  bool brackets_group() const { return brackets_group_; }

 private:
  const Option* find_short(std::string_view name) const;
  const Option* find_long(std::string_view name) const;

  /// What --help lists, in the order of the short names.
  std::vector<Option> listed_;
  /// Null if this nvcc has a longer name that begins like either.
  const Option* define_ = nullptr;
  const Option* include_ = nullptr;
  bool brackets_group_;
};

}  // namespace shim
