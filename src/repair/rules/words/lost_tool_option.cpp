// Flags of nvcc's tools that lost their -Xptxas or -Xcudafe, because CMake removes repeated words.

#include "nvcc_shim/repair/evidence.hpp"
#include "nvcc_shim/repair/recovered_words.hpp"
#include "nvcc_shim/repair/rules.hpp"

namespace shim {
namespace {

/// The option that takes `flag` to the tool that it belongs to.
std::string_view tool_option_for(std::string_view flag) {
  const auto name = trim(before(flag, "="), "-");
  if (name.starts_with("diag_") || is_one_of(name, {"display_error_number", "promote_warnings"})) return "-Xcudafe";
  if (name == "compress-all") return "-Xfatbin";
  if (name == "suppress-stack-size-warning") return "-Xnvlink";
  const bool for_ptxas =
      is_one_of(name, {"dlcm", "dscm", "def-load-cache", "def-store-cache", "warn-on-spills", "warn-spills",
                       "warn-on-local-memory-usage", "warn-lmem-usage", "warn-on-double-precision-use",
                       "warn-double-usage", "register-usage-level", "allow-expensive-optimizations"});
  return for_ptxas ? "-Xptxas" : "";
}

}  // namespace

Changes rules::lost_tool_option(const CommandLine& line, const Facts& /*facts*/) {
  Change change{Effect::respelling,
                "restored the option that takes a flag to its tool, which CMake drops when repeated"};
  for (const size_t i : fatal_unknown_options(line)) {
    const auto option = tool_option_for(line[i].word);
    if (!option.empty() && !survives_forwarding(line[i].word, line)) {
      replace_with_text(change, i, {std::string(option), replace_all_copy(std::string(line[i].word), ",", "\\,")},
                        line);
    }
  }
  return if_any(std::move(change));
}

}  // namespace shim
