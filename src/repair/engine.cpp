#include "nvcc_shim/repair/engine.hpp"

#include "nvcc_shim/repair/rules.hpp"

namespace shim {
namespace {

constexpr Rule kRules[] = {
    // Recover the words that were meant.
    {"response-file", rules::response_file, true},
    {"empty-argument", rules::empty_argument, true},
    {"stray-quoting", rules::stray_quoting, true},
    {"fused-arguments", rules::fused_arguments, true},
    {"lost-tool-option", rules::lost_tool_option, true},
    {"option-spelling", rules::option_spelling, true},
    {"mistaken-host-flag", rules::mistaken_host_flag, true},
    {"missing-value", rules::missing_value, true},
    {"option-value", rules::option_value, true},
    {"split-path", rules::split_path, true},
    {"detached-value", rules::detached_value, true},
    // Say them in this release's terms.
    {"other-release-option", rules::other_release_option},
    {"standard", rules::standard},
    {"repeated-option", rules::repeated_option},
    {"define-commas", rules::define_commas},
    // Send each to the right tool.
    {"xcompiler-quoting", rules::xcompiler_quoting},
    {"tool-quoting", rules::tool_quoting},
    {"msvc-flag", rules::msvc_flag},
    {"extra-input", rules::extra_input},
    {"linker-flag", rules::linker_flag},
    {"host-lto", rules::host_lto},
    {"host-flag", rules::host_flag},
    {"versioned-library", rules::versioned_library},
    {"source-suffix", rules::source_suffix},
    // Fit the build to this toolkit and machine.
    {"architectures", rules::architectures},
    {"lto-needs-rdc", rules::lto_needs_rdc},
    {"ptxas-abi", rules::ptxas_abi},
    {"host-compiler", rules::host_compiler},
    {"c-driver-link", rules::c_driver_link},
    {"unfit-host-flag", rules::unfit_host_flag},
    {"foreign-headers", rules::foreign_headers},
    {"foreign-runtime", rules::foreign_runtime},
    {"own-runtime", rules::own_runtime},
    {"legacy", rules::legacy},
    {"compat", rules::compat},
    // Explain what is still wrong.
    {"stray-word", rules::stray_word}};

/// Enough for response files nested as deeply as nvcc allows options files.
constexpr int kMaxRounds = kMaxOptionsFileDepth + 1;

/// Returns whether the line changed.
bool apply(const Rule& rule, CommandLine& line, const Facts& facts, Changes& done) {
  if (has(facts.policy.skip, rule.name)) return false;
  std::vector<Edit> edits;
  for (Change& change : rule.find_changes(line, facts)) {
    change.rule = rule.name;
    for (Edit& edit : change.edits) {
      if (!edit.inserts) append(change.before, line[edit.index].words());
      append(change.after, edit.words);
      edits.push_back(std::move(edit));
    }
    change.edits.clear();
    done.push_back(std::move(change));
  }
  if (edits.empty()) return false;
  line.apply(std::move(edits));
  return true;
}

}  // namespace

std::span<const Rule> all_rules() { return kRules; }

std::vector<std::string_view> rule_names() {
  std::vector<std::string_view> names;
  for (const Rule& rule : kRules) names.push_back(rule.name);
  return names;
}

Changes repair(CommandLine& line, const Facts& facts, std::span<const Rule> rules) {
  Changes done;
  bool changed = true;
  for (int round = 0; changed && round < kMaxRounds; ++round) {
    changed = false;
    for (const Rule& rule : rules) {
      if (rule.recovers_words && apply(rule, line, facts, done)) changed = true;
    }
  }
  for (const Rule& rule : rules) {
    if (!rule.recovers_words) apply(rule, line, facts, done);
  }
  return done;
}

}  // namespace shim
