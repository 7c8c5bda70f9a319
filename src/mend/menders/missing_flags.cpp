// Flags that the author's compiler or IDE did not need, or supplied by itself.
#include "nvcc_shim/compat/additions.hpp"
#include "nvcc_shim/inspect/source_text.hpp"
#include "nvcc_shim/mend/call/tool.hpp"
#include "nvcc_shim/mend/menders.hpp"
#include "nvcc_shim/mend/package_remedies.hpp"
#include "nvcc_shim/mend/remedies.hpp"
#include "nvcc_shim/mend/situation.hpp"

namespace shim {
namespace {

constexpr std::string_view kNeedsFlags = "needs isa option";

/// gcc lists several flags that would allow a built-in function, the newest first. This takes the last one, apart from
/// those that are always on.
std::string_view set_among_flags(std::string_view flags) {
  std::string_view set;
  for (const auto flag : split(flags, " ")) {
    if (!is_one_of(flag, {"-m32", "-m64", "-mmmx", "-msse", "-msse2"})) set = after(flag, "-m");
  }
  return set;
}

/// gcc names the header that has an intrinsic, which is called after its set of instructions.
std::string_view set_of_header(std::string_view line) {
  constexpr std::pair<std::string_view, std::string_view> kOtherNames[] = {
      {"pmm", "sse3"}, {"tmm", "ssse3"}, {"smm", "sse4.2"}, {"wmm", "aes"}, {"avx512vlbw", "avx512bw"}};
  if (!contains(line, "intrin.h")) return "";
  if (contains(line, "_mm_clmul")) return "pclmul";
  const std::string_view set = base_name(before(line, "intrin.h"));
  for (const auto& [header, name] : kOtherNames) {
    if (set == header) return name;
  }
  return set;
}

Options instruction_set(const Situation& situation, Clues& clues) {
  const std::string& line = clues.front().line;
  const std::string_view set =
      contains(line, kNeedsFlags) ? set_among_flags(after(line, kNeedsFlags)) : set_of_header(line);
  if (set.empty() || !fits_in_feature(set)) return {};
  return {for_these_sources(fmt::format("instructions:{}", set), situation)};
}

Options newer_standard(const Situation& situation, Clues& /*clues*/) {
  if (situation.tool == nullptr) return {};
  const auto is_before_17 = [](const std::string& word) {
    return contains(word, "-std") && is_older_standard(word, 17);
  };
  Options options{for_these_sources("standard:20", situation)};
  if (std::ranges::any_of(situation.tool->call().arguments, is_before_17)) {
    options.insert(options.begin(), for_these_sources("standard:17", situation));
  }
  return options;
}

/// Relocatable code needs a device link. nvcc makes one when it links, and CMake does when it is told to.
Options separable(const Situation& situation, Clues& clues) {
  const Remedy by_hand = Remedy::by_hand("Add -rdc=true to the project's flags for nvcc, and let nvcc do the link.");
  if (situation.tool == nullptr) return contains(clues.front().line, "redefinition") ? Options() : Options{{by_hand}};
  const BuildCall& call = situation.tool->call();
  if (call.program != "nvcc" || call.outputs.empty()) return {};
  // Without it, nvcc takes such a declaration for a definition.
  if (contains(clues.front().line, "redefinition") &&
      !contains_any(own_source_text(call.sources, call.include_dirs), {"extern __device__", "extern __constant__"})) {
    return {};
  }
  if (call.links) return {for_these_sources("separable", situation)};
  if (!contains(call.outputs.front().native(), "/CMakeFiles/")) return {{by_hand}};
  return {{Remedy::add_feature("cmake-define:CMAKE_CUDA_SEPARABLE_COMPILATION=ON")}};
}

}  // namespace

Menders missing_flags_menders() {
  return {
      {.id = "needs-instructions",
       .sentence = "The source uses instructions of the processor that g++ allows only with a flag.",
       .lines = {"error: inlining failed in call to *always_inline*target specific option mismatch", kNeedsFlags},
       .options = instruction_set},
      {.id = "needs-separable",
       .sentence = "Device code refers to something in another file, which needs separable compilation.",
       .lines = {"Unresolved extern function", "requires separate compilation mode", "error: redefinition of"},
       .options = separable},
      {.id = "needs-newer-standard",
       .sentence = "The source needs a later standard of C++ than the build asks for.",
       .lines = {"only available with '-std=", "is only available from C++", "support for the ISO C++ 2011 standard"},
       .unknown_names = "std::*",
       .is_last_resort = true,
       .options = newer_standard}};
}

}  // namespace shim
