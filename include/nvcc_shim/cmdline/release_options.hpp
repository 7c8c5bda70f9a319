#pragma once

#include <span>

#include "nvcc_shim/cmdline/option.hpp"

// What --help cannot say: options that it omits, and options of other releases.

namespace shim {

/// Options that every release accepts without listing them.
std::span<const Option> unlisted_options();

/// An option that only some releases have, and what a release without it can do.
struct ReleaseOption {
  enum class Fallback : uint8_t {
    /// The meaning of the line depends on it, so the line must fail.
    none,
    /// It affects only size, build speed or diagnostics.
    drop,
    /// It asks for what a release without it does anyway. If it takes a value, that must be `detail`.
    implied,
    /// The same option is called `detail` there.
    rename,
    /// The front end has it, as `detail`.
    front_end,
    /// Its value is an option of ptxas, without the dashes.
    assembler
  };

  Option option;
  Fallback fallback = Fallback::none;
  std::string_view detail{};
};

std::span<const ReleaseOption> release_options();
const ReleaseOption* find_release_option(std::string_view long_name);

}  // namespace shim
