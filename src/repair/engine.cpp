#include "nvcc_shim/repair/engine.hpp"

#include "nvcc_shim/repair/rules.hpp"

namespace shim {
namespace {

// clang-format off
constexpr Rule kRules[] = {
    {"response-file", Stage::words, rules::response_file},
    {"empty-argument", Stage::words, rules::empty_argument},
    {"stray-quoting", Stage::words, rules::stray_quoting},
    {"fused-arguments", Stage::words, rules::fused_arguments},
    {"lost-tool-option", Stage::words, rules::lost_tool_option},
    {"option-spelling", Stage::words, rules::option_spelling},
    {"mistaken-host-flag", Stage::words, rules::mistaken_host_flag},
    {"missing-value", Stage::words, rules::missing_value},
    {"option-value", Stage::words, rules::option_value},
    {"split-path", Stage::words, rules::split_path},
    {"detached-value", Stage::words, rules::detached_value},

    {"other-release-option", Stage::release, rules::other_release_option},
    {"standard", Stage::release, rules::standard},
    {"repeated-option", Stage::release, rules::repeated_option},
    {"define-commas", Stage::release, rules::define_commas},

    {"xcompiler-quoting", Stage::tools, rules::xcompiler_quoting},
    {"tool-quoting", Stage::tools, rules::tool_quoting},
    {"msvc-flag", Stage::tools, rules::msvc_flag},
    {"compile-in-link", Stage::tools, rules::compile_in_link},
    {"extra-input", Stage::tools, rules::extra_input},
    {"linker-flag", Stage::tools, rules::linker_flag},
    {"host-lto", Stage::tools, rules::host_lto},
    {"host-flag", Stage::tools, rules::host_flag},
    {"versioned-library", Stage::tools, rules::versioned_library},
    {"source-suffix", Stage::tools, rules::source_suffix},

    {"architectures", Stage::machine, rules::architectures},
    {"lto-needs-rdc", Stage::machine, rules::lto_needs_rdc},
    {"ptxas-abi", Stage::machine, rules::ptxas_abi},
    {"host-compiler", Stage::machine, rules::host_compiler},
    {"c-driver-link", Stage::machine, rules::c_driver_link},
    {"new-glibc", Stage::machine, rules::new_glibc},
    {"unfit-host-flag", Stage::machine, rules::unfit_host_flag},
    {"foreign-headers", Stage::machine, rules::foreign_headers},
    {"foreign-runtime", Stage::machine, rules::foreign_runtime},
    {"own-runtime", Stage::machine, rules::own_runtime},
    {"added-libraries", Stage::machine, rules::added_libraries},
    {"legacy", Stage::machine, rules::legacy},
    {"compat", Stage::machine, rules::compat},

    {"foreign-library", Stage::hints, rules::foreign_library},
    {"stray-word", Stage::hints, rules::stray_word},
};
// clang-format on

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
      if (rule.stage == Stage::words && apply(rule, line, facts, done)) changed = true;
    }
  }
  for (const Rule& rule : rules) {
    if (rule.stage != Stage::words) apply(rule, line, facts, done);
  }
  return done;
}

}  // namespace shim
