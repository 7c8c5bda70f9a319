#pragma once

#include <map>

#include "nvcc_shim/advice/remedy.hpp"

namespace shim {

/// NVCC_SHIM_ARCH_MODE for the setting arch-mode.
std::string variable_for(std::string_view setting);

/// Remedies added up: everything that one `nvcc-shim run` line says, and what must be installed before it.
struct Recipe {
  /// By name. Features are the list in `compat`.
  std::map<std::string, std::string> settings;
  Words mounts{};
  std::map<std::string, std::string> variables{};

  /// The release to install or to complete, and the libraries to add to it.
  std::optional<Version> download{};
  Words libraries{};
  /// The other libraries and tools to install, each with the file that it must hold, if any.
  std::map<std::string, std::string> packages{};
  Paths submodules{};

  /// Returns whether `remedy` is new. One that a person must carry out never is.
  bool add(const Remedy& remedy);

  /// This recipe with the settings and mounts of `given` laid over it. The features of both are on.
  Recipe under(const Recipe& given) const;

  /// `nvcc-shim install …`, or nothing if there is nothing to download.
  std::string install_command() const;
  /// The arguments of `nvcc-shim` that go before the build's command.
  Words run_arguments() const;
  /// The shell line that installs what is missing and runs `build`, which is shell text already.
  std::string command(std::string_view build) const;
  /// The settings as a shell's assignments to NVCC_SHIM_ variables.
  std::string as_variables() const;

  /// The entries of the `compat` setting.
  Words features() const;

  bool operator==(const Recipe&) const = default;
};

/// The inverse of Recipe::command, for a line without a download. `build` gets the rest of the line's words.
std::optional<Recipe> read_run_command(std::string_view line, Words& build);

}  // namespace shim
