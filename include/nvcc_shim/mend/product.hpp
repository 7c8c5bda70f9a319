#pragma once

#include "nvcc_shim/inspect/binary.hpp"

namespace shim {

/// What the ledger knows of how a file was made.
struct Origin {
  std::string hash;
  /// See tools_of. Empty if the call went round the shim.
  std::string tools{};
  /// The features that applied to it.
  Words features{};
  /// Whether a call that the shim ran wrote it. Otherwise it only appeared during a build, and is never deleted.
  bool is_ours = false;
  /// Whether the menders looked at it while its call could still be repeated.
  bool was_examined = false;
};

/// A file that a build made or uses.
struct Product {
  Path file;
  Binary binary;
  /// Those of its call, or else the project's that have the names which it records.
  Paths sources{};
  Paths include_dirs{};
  /// Nothing if the ledger does not know the file as it is now.
  std::optional<Origin> origin{};
  /// Whether this build made or linked it. Otherwise it only lies in the project.
  bool is_used = true;
  /// Whether the build may have a rule for it. It turns out not to if the file goes aside and is not made again.
  bool can_be_remade = true;
  /// Whether it has been made again under the present settings, so that doing so once more would change nothing.
  bool was_remade = false;

  /// The text of its sources and of the project's headers that they include, without comments.
  const std::string& source_text() const;
  /// Its path as the user would write it.
  std::string name() const;

  mutable std::optional<std::string> text{};
};

using Products = std::vector<Product>;

}  // namespace shim
