#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace shim {

/// What a host compiler says about itself.
struct HostCompiler {
  enum class Family : char { gcc, clang, other };
  enum class State : char {
    missing,
    /// It runs, but cannot preprocess C++.
    incomplete,
    /// It is a script that found no compiler to run, as Debian's for nvcc may.
    empty_wrapper,
    /// It is the shim or an nvcc, or it runs one.
    nvcc,
    /// It hung or crashed when asked, so nothing is known against it.
    silent,
    working
  };

  std::string path;
  State state = State::missing;
  Family family = Family::other;
  int major = 0;
  /// The processor that it builds for, as in a target triple.
  std::string processor;
  /// For Family::other: whether the toolkit's host_config.h stops a build with it.
  bool is_refused = false;
};

/// The newest major versions that a toolkit's host_config.h lets through.
struct HostLimits {
  std::optional<int> gcc;
  std::optional<int> clang;

  bool allow(const HostCompiler& compiler) const;
};

HostLimits read_host_limits(std::string_view host_config_h);

/// Reads the output of `-v -E -dM`.
HostCompiler read_host_identity(std::string_view output);

std::string_view to_string(HostCompiler::Family family);
std::string_view to_string(HostCompiler::State state);

/// "gcc 12".
std::string describe(const HostCompiler& compiler);
/// "gcc up to 13 or clang up to 17".
std::string describe(const HostLimits& limits);

/// ccache and its like, which stand in front of a compiler.
bool is_launcher_name(std::string_view name);

}  // namespace shim
