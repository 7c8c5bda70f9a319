// One line of JSON for each call, for the `log` setting and for the journal of a build. docs/settings.md has the keys.
#pragma once

#include "nvcc_shim/driver/plan.hpp"

namespace shim {

/// Names the file in which `run` and `fix` collect the calls of a build.
inline constexpr const char* kJournalVariable = "NVCC_SHIM_INTERNAL_JOURNAL";

/// Under `fix`, names the file that tells each compiler call how to take part. See mend/supervision.hpp.
inline constexpr const char* kSupervisionVariable = "NVCC_SHIM_INTERNAL_SUPERVISION";

/// About a call that goes ahead.
std::string log_line(const Plan& plan, const Context& context);
/// About a call that was refused.
std::string log_line(std::span<const char* const> arguments, std::string_view error);

}  // namespace shim
