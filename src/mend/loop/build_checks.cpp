#include "nvcc_shim/mend/loop/build_checks.hpp"

#include "nvcc_shim/mend/advise.hpp"
#include "nvcc_shim/mend/loop/pytorch_checks.hpp"
#include "nvcc_shim/mend/machine_checks.hpp"
#include "nvcc_shim/mend/remedies.hpp"

namespace shim {
namespace {

using Severity = Finding::Severity;

/// Many calls meet the same problem, which is one finding with the remedies of all.
void add_findings_of(const CallRecord& record, const Attempt& attempt, const Situation& situation, Findings& findings) {
  for (Finding finding : record.remaining) {
    if (finding.can_be_mended()) {
      append(finding.remedies, mounts_for(finding.remedies, attempt.log.paths, situation, false));
    }
    const auto is_same = [&](const Finding& other) {
      return other.id == finding.id && other.can_be_mended() == finding.can_be_mended();
    };
    const auto same = std::ranges::find_if(findings, is_same);
    if (same == findings.end()) {
      findings.push_back(finding);
    } else if (finding.can_be_mended()) {
      for (const Remedy& remedy : finding.remedies) append_once(same->remedies, remedy);
    }
  }
}

/// A script that tries the compiler on a program of its own removes that program afterwards.
bool is_trial_of_a_script(const BuildCall& call) {
  return call.outputs.empty() || !std::ranges::all_of(call.sources, path_exists) ||
         !std::ranges::all_of(call.inputs, path_exists);
}

Findings with_hidden_failure(Findings findings, const Attempt& attempt) {
  // The project may be able to do without, so nothing is fetched on its behalf.
  for (Finding& finding : findings) {
    if (!finding.needs_download()) continue;
    const std::string steps = join_as_list(steps_of({finding}));
    finding.remedies = {Remedy::by_hand(
        fmt::format("The command ended well without it, so nothing was fetched. The remedy would be to {}.", steps))};
  }
  const CallRecord& failed = *attempt.failed_calls().front();
  // A project that keeps a compiler's errors to itself may have expected them.
  const Severity severity = attempt.log.first_error.empty() ? Severity::warning : Severity::error;
  for (Finding& finding : findings) finding.severity = severity;
  findings.push_back({"hidden-failure",
                      severity,
                      "A compile or link failed, although the command ended with status 0.",
                      {Remedy::by_hand("If the project needs what that step makes, the build is incomplete.")},
                      failed.first_error});
  return findings;
}

/// Whether the link misses a name of the C library, the compiler or the runtime that an object from before uses. The
/// object was then compiled with another of those.
bool is_of_other_system(const Product& object, const CallRecord& link, const LogEvidence& log) {
  if (object.origin || !object.can_be_remade || !has(link.call.inputs, object.file)) return false;
  return std::ranges::any_of(object.binary.undefined_symbols, [&](const std::string& symbol) {
    if (!starts_with_any(symbol, {"__", "cuda"})) return false;
    return contains(link.first_error, symbol) || std::ranges::find(log.clues, symbol, &Clue::name) != log.clues.end();
  });
}

}  // namespace

Findings check_before_build(const Situation& situation) {
  const Project& project = situation.project;
  Findings findings = project.uses_pytorch() ? check_pytorch(situation) : Findings();
  for (Finding& finding : check_toolkit(situation)) {
    if (finding.severity == Severity::error) findings.push_back(std::move(finding));
  }
  append(findings, prepare_for_pytorch(situation));
  return findings;
}

Findings diagnose_attempt(const Attempt& attempt, const Situation& situation) {
  const bool has_ended_well = attempt.outcome.succeeded();
  Findings findings;
  bool has_failed_call = false;
  for (const CallRecord* record : attempt.failed_calls()) {
    if (has_ended_well && is_trial_of_a_script(record->call)) continue;
    has_failed_call = true;
    add_findings_of(*record, attempt, situation, findings);
  }
  if (has_ended_well) return has_failed_call ? with_hidden_failure(findings, attempt) : Findings();
  // A call does not know which of its remedies the loop could not carry out.
  const auto has_failed_remedy = [&](const Finding& finding) {
    return std::ranges::find_first_of(finding.remedies, situation.refuted) != finding.remedies.end();
  };
  if (has_failed_call && std::ranges::none_of(findings, has_failed_remedy)) return findings;

  findings = advise(attempt.log, situation);
  if (!findings.empty()) return findings;
  // A configure script gives up right after the check that it cannot do without.
  const auto last = std::ranges::find_if(attempt.calls.rbegin(), attempt.calls.rend(), [](const CallRecord& record) {
    return !record.succeeded || record.call.role == BuildCall::Role::probe;
  });
  if (last == attempt.calls.rend() || last->succeeded) return {};
  LogEvidence log = scan_log(last->telling_lines);
  log.paths = attempt.log.paths;
  findings = advise(log, situation);
  // CMake goes on after a check that fails, so the library that it looked for may be optional.
  if (attempt.log.first_error.starts_with("CMake Error")) {
    std::erase_if(findings, [](const Finding& finding) { return finding.id == "missing-dependency"; });
  }
  return findings;
}

std::optional<Finding> blame_objects_from_before(const Findings& findings, const Attempt& attempt,
                                                 const Products& products, const Situation& situation) {
  const bool would_change_toolkit = std::ranges::any_of(
      findings, [](const Finding& finding) { return std::ranges::any_of(finding.remedies, &Remedy::changes_toolkit); });
  const bool has_remedy = std::ranges::any_of(findings, &Finding::can_be_mended);
  Finding blame{"stale-objects", Severity::warning, "The link fails with objects that are left from before.", {}};
  for (const CallRecord* link : attempt.failed_calls()) {
    // The link's other objects from before came the same way as that one.
    const bool has_foreign_object = !has_remedy && std::ranges::any_of(products, [&](const Product& object) {
      return is_of_other_system(object, *link, attempt.log);
    });
    for (const Product& object : products) {
      if (!has(link->call.inputs, object.file) || !object.can_be_remade || object.was_remade) continue;
      // A milder remedy, which seems to have failed, may only have missed this object.
      const Words features = situation.context.policy().features.for_files(object.sources).entries;
      const bool lacks_feature = would_change_toolkit && features != object.origin.value_or(Origin()).features;
      const bool is_suspect = has_foreign_object && !object.origin;
      if (lacks_feature || is_suspect) blame.remedies.push_back(Remedy::remake(object.file));
    }
  }
  return blame.remedies.empty() ? std::nullopt : std::optional(blame);
}

Findings check_whole_build(const Attempt& attempt, const Products& products, const Situation& situation) {
  Findings findings;
  // What a call could not mend by itself. Its outputs may be gone by now, as they are after pip.
  for (const CallRecord& record : attempt.calls) {
    const size_t first = findings.size();
    if (record.succeeded) add_findings_of(record, attempt, situation, findings);
    for (size_t i = first; i < findings.size(); ++i) {
      if (!findings[i].can_be_mended()) continue;
      for (const Path& output : record.call.outputs) findings[i].remedies.push_back(Remedy::remake(output));
    }
  }
  if (!attempt.knows_all_calls) {
    findings.push_back({"record-lost",
                        Severity::warning,
                        "The record of the build's calls could not be kept, so their results are unchecked.",
                        {Remedy::by_hand("Free some space in your home directory, and run this again.")}});
  }
  append(findings, check_pytorch_build(attempt, products, situation));
  return findings;
}

}  // namespace shim
