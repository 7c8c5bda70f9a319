// Puts toolkits, libraries and host compilers in the store, and takes them out.
#pragma once

#include "nvcc_shim/toolkits/toolkit_finder.hpp"

namespace shim {

struct InstallRequest {
  /// The release to install, or to complete if a toolkit of it is installed already, from wherever.
  Version version;
  /// Names from the table of packages.
  Words with{};
  /// Whether the user gave --yes. Otherwise the question is asked on the terminal.
  bool has_consent = false;
  /// The toolkit that the build uses. If it is of that release, it is the one to complete. A finder does not list it
  /// when only the `toolkit` setting names it.
  std::optional<Toolkit> in_use{};
};

enum class InstallResult : char {
  installed,
  /// Everything was there already, so trying the build again would change nothing.
  nothing_to_do,
  /// The user said no, or there was no terminal to ask on. The reason has been printed and nothing was downloaded.
  no_consent
};

/// Shows what is missing, asks, and fetches it. Messages and progress go to standard error. Each part arrives whole or
/// not at all. `finder` goes on describing the machine as it was: make a new one afterwards. Throws Error.
InstallResult install(const InstallRequest& request, const ToolkitFinder& finder);

/// Removes the parts called `names` that `install` made for a release, or all of them if `names` is empty.
/// Returns the bytes that they took. Throws Error, as when there is no such part.
uintmax_t uninstall(Version version, const Words& names);

}  // namespace shim
