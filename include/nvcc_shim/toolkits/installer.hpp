// Puts toolkits, libraries and host compilers in the store, and takes them out.
#pragma once

#include <map>

#include "nvcc_shim/toolkits/store.hpp"
#include "nvcc_shim/toolkits/toolkit_finder.hpp"

namespace shim {

struct InstallRequest {
  /// The release to install, or to complete if a toolkit of it is installed already, from wherever.
  /// Nothing if the request has no part of CUDA.
  std::optional<Version> version;
  /// Names from the table of packages.
  Words with{};
  /// Whether the user gave --yes. Otherwise the question is asked on the terminal.
  bool has_consent = false;
  /// The toolkit that the build uses. If it is of that release, it is the one to complete. A finder does not list it
  /// when only the `toolkit` setting names it.
  std::optional<Toolkit> in_use{};
  /// Names from the table of other packages, each with a file that it must hold, or "". A name with such a file is a
  /// guess: if it proves wrong, the rest is installed without it.
  std::map<std::string, std::string> other_packages{};
  /// The empty folders of git submodules to fill.
  Paths submodules{};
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

/// The parts called `names` that `install` made for a release, or all of them if `names` is empty. With no release,
/// they are those that are no part of CUDA. Throws Error if there is no such part.
std::vector<StorePart> parts_to_remove(std::optional<Version> version, const Words& names);

/// Returns the bytes that the parts took. Throws Error.
uintmax_t uninstall(const std::vector<StorePart>& parts);

}  // namespace shim
