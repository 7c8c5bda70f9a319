// A build's own call of gcc, g++ or clang. It passes through the shim under `fix`, and while a feature must reach it.
#pragma once

#include "nvcc_shim/driver/context.hpp"
#include "nvcc_shim/driver/host_line.hpp"

namespace shim {

/// The first argument of `nvcc-shim` in a wrapper script. The real compiler and its arguments follow.
inline constexpr std::string_view kHostCallWord = "--host-call";
/// The same, with the view of a project before the compiler.
inline constexpr std::string_view kProjectCallWord = "--host-call-in";
/// The same for a program that gcc runs, such as cc1plus. Its name and its arguments follow.
inline constexpr std::string_view kStepCallWord = "--step-call";

struct HostCall {
  Installation installation;
  /// The real program and its arguments.
  Words command;
  /// Below nvcc or another wrapper, the line has its additions already.
  bool is_outermost = false;
};

/// Reads the arguments of `nvcc-shim` and counts the call. Nothing if no wrapper gave them. Throws Error.
std::optional<HostCall> enter_host_call(const Words& arguments);

/// The features of `context` that apply to this line.
Features features_of_line(const HostLine& line, const Context& context);

/// `command` with what the features add.
Words with_additions(const Words& command, const Additions& additions, Language language);
Words with_features(const Words& command, const Context& context, const Toolkit& toolkit);

/// Becomes the compiler. Returns only if that fails. Throws Error.
int host_main(const HostCall& call);

}  // namespace shim
