// A directory of symlinks with a list of those that the shim made, so that it never replaces or removes anything else.
// The functions that write throw std::filesystem::filesystem_error.
#pragma once

#include <map>

#include "nvcc_shim/os/files.hpp"

namespace shim {

/// Symlinks by their path within a tree, with what each points to.
using Links = std::map<Path, Path>;

/// Keeps other processes from changing a tree, and keeps signals from ending this one half way.
class TreeLock {
 public:
  explicit TreeLock(const Path& tree);

 private:
  Descriptor directory_;
  std::optional<BlockedSignals> blocked_;
};

Path link_list_path(const Path& tree);

/// Makes the shim's links in `tree` equal to `wanted`, and writes nothing if they are. Each link changes in one step.
/// Returns the links that were left out because a file of the user is in their place.
Paths place_links(const Path& tree, const Links& wanted);

/// Whether `tree` has a list, and every link on it leads to a file.
bool listed_links_work(const Path& tree);

/// Gives a file this text in one step, unless it has it already.
void place_text(const Path& file, std::string_view text);

/// Throws what errno says.
[[noreturn]] void throw_write_failure();

}  // namespace shim
