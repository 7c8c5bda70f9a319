#pragma once

#include <map>

#include "nvcc_shim/driver/call_files.hpp"
#include "nvcc_shim/text/path.hpp"
#include "nvcc_shim/text/strings.hpp"

namespace shim {

/// One call of a compiler or linker, as the build made it. Its paths are absolute, and its inputs are without
/// those of the system and of the toolkit.
struct BuildCall : CallFiles {
  enum class Role : char {
    builds,
    /// Its errors go to /dev/null, so the project may expect it to fail.
    silenced,
    /// Its failure is an answer that the project acts on.
    probe,
    /// A step of a real nvcc that the project called by its path.
    bypass,
    /// A compiler cache asks what nvcc would run, in order to run that itself.
    dry_run
  };

  Role role = Role::builds;
  std::string program{};
  Words arguments{};
  Path directory{};
  /// Whether make, Ninja or setuptools runs it. Those leave out the calls whose outputs seem to be up to date.
  bool is_of_build_tool = false;
  /// What comes through a pipe can be read only once, so such a call cannot be repeated. It counts as a probe.
  bool reads_pipe = false;
  /// The state of each output before the call, by which to tell whether the call wrote it.
  std::map<Path, std::string> stamps{};

  Paths written_outputs() const;
  bool includes_pytorch() const;
};

/// Makes the paths of a call absolute, finds the libraries that it names, and works out its role.
void complete(BuildCall& call);

/// The one spelling that the ledger has for a file: absolute, and with no symlink among its directories.
Path ledger_path(const Path& file);

}  // namespace shim
