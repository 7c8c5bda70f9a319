// -Xcompiler values that would reach the host compiler cut or fused.

#include "nvcc_shim/cmdline/encode.hpp"
#include "nvcc_shim/repair/evidence.hpp"
#include "nvcc_shim/repair/host_value.hpp"
#include "nvcc_shim/repair/link_order.hpp"
#include "nvcc_shim/repair/rules.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

/// Most values are one plain flag, and need no closer look. What runs a command is the project's own business.
bool may_be_broken(std::string_view value) {
  if (is_shell_plain(value) && !contains(value, ",")) {
    return starts_with_any(value, {"-Xcompiler", "--", "-arch", "-rdc"});
  }
  return !contains_any(value, {"$(", "`"});
}

/// Sorts the words of one value into those for the linker and the arguments for everything else.
LinkerWords route_words(size_t index, const Words& words, const CommandLine& line) {
  LinkerWords routed{index, {}};
  for (const std::string& word : words) {
    if (word.starts_with("-Wl,") && phase_of(line) == Phase::link) {
      append(routed.words, linker_words_of(word));
    } else if (is_complete_nvcc_option(word, line.grammar())) {
      routed.other_arguments.push_back(word);
    } else {
      routed.other_arguments.push_back(host_compiler_argument(word));
    }
  }
  return routed;
}

}  // namespace

Changes rules::xcompiler_quoting(const CommandLine& line, const Facts& facts) {
  Change change{Effect::respelling, "requoted -Xcompiler values that would reach the host compiler cut or fused"};
  std::vector<LinkerWords> for_linker;
  for (const size_t i : line.all(Id::xcompiler)) {
    if (!may_be_broken(line[i].value)) continue;
    const auto words = repaired_host_words(i, line, facts);
    if (!words) continue;
    LinkerWords routed = route_words(i, *words, line);
    if (routed.words.empty()) {
      change.replace(i, std::move(routed.other_arguments));
    } else {
      for_linker.push_back(std::move(routed));
    }
  }
  send_to_linker(for_linker, line, change);
  return if_any(std::move(change));
}

}  // namespace shim
