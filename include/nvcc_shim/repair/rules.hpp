#pragma once

#include "nvcc_shim/cmdline/queries.hpp"
#include "nvcc_shim/repair/change.hpp"
#include "nvcc_shim/repair/facts.hpp"

// Each rule is a pure function from a line and facts to changes. A rule that must refuse a line throws Error.
// docs/rules.md describes them; engine.cpp names them and fixes their order.

namespace shim::rules {

Changes response_file(const CommandLine& line, const Facts& facts);
Changes empty_argument(const CommandLine& line, const Facts& facts);
Changes stray_quoting(const CommandLine& line, const Facts& facts);
Changes fused_arguments(const CommandLine& line, const Facts& facts);
Changes lost_tool_option(const CommandLine& line, const Facts& facts);
Changes option_spelling(const CommandLine& line, const Facts& facts);
Changes mistaken_host_flag(const CommandLine& line, const Facts& facts);
Changes missing_value(const CommandLine& line, const Facts& facts);
Changes option_value(const CommandLine& line, const Facts& facts);
Changes split_path(const CommandLine& line, const Facts& facts);
Changes detached_value(const CommandLine& line, const Facts& facts);
Changes other_release_option(const CommandLine& line, const Facts& facts);
Changes standard(const CommandLine& line, const Facts& facts);
Changes repeated_option(const CommandLine& line, const Facts& facts);
Changes define_commas(const CommandLine& line, const Facts& facts);
Changes xcompiler_quoting(const CommandLine& line, const Facts& facts);
Changes tool_quoting(const CommandLine& line, const Facts& facts);
Changes msvc_flag(const CommandLine& line, const Facts& facts);
Changes compile_in_link(const CommandLine& line, const Facts& facts);
Changes extra_input(const CommandLine& line, const Facts& facts);
Changes linker_flag(const CommandLine& line, const Facts& facts);
Changes host_lto(const CommandLine& line, const Facts& facts);
Changes host_flag(const CommandLine& line, const Facts& facts);
Changes versioned_library(const CommandLine& line, const Facts& facts);
Changes source_suffix(const CommandLine& line, const Facts& facts);
Changes architectures(const CommandLine& line, const Facts& facts);
Changes lto_needs_rdc(const CommandLine& line, const Facts& facts);
Changes ptxas_abi(const CommandLine& line, const Facts& facts);
Changes host_compiler(const CommandLine& line, const Facts& facts);
Changes c_driver_link(const CommandLine& line, const Facts& facts);
Changes new_glibc(const CommandLine& line, const Facts& facts);
Changes unfit_host_flag(const CommandLine& line, const Facts& facts);
Changes foreign_headers(const CommandLine& line, const Facts& facts);
Changes foreign_runtime(const CommandLine& line, const Facts& facts);
Changes own_runtime(const CommandLine& line, const Facts& facts);
Changes added_libraries(const CommandLine& line, const Facts& facts);
Changes legacy(const CommandLine& line, const Facts& facts);
Changes compat(const CommandLine& line, const Facts& facts);
Changes foreign_library(const CommandLine& line, const Facts& facts);
Changes stray_word(const CommandLine& line, const Facts& facts);

}  // namespace shim::rules
