#include "nvcc_shim/mend/call/mend_call.hpp"

#include <csignal>
#include <utility>

#include "nvcc_shim/mend/advise.hpp"
#include "nvcc_shim/mend/remedies.hpp"
#include "nvcc_shim/text/error.hpp"

namespace shim {
namespace {

constexpr int kMaxTries = 16;

/// The menders know the tools' English.
bool may_be_translated() {
  for (const char* name : {"LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"}) {
    if (!env(name).empty()) return !starts_with_any(env(name), {"C", "POSIX", "en"});
  }
  return false;
}

bool has_been_stopped(const Try& result) {
  return result.outcome.was_asked_to_end || result.outcome.end == Outcome::End::not_started;
}

/// Whether `next`, which has the remedy of `finding`, got further than `before`.
bool got_further(const Finding& finding, const Try& before, const Try& next) {
  if (next.outcome.succeeded()) return true;
  const auto shows_it = [&](const Try& result) {
    return std::ranges::find(result.log.clues, finding.evidence, &Clue::line) != result.log.clues.end();
  };
  return !finding.is_guess && !before.outcome.succeeded() && shows_it(before) && !shows_it(next);
}

class CallMending {
 public:
  CallMending(Tool& tool, const Supervision& supervision)
      : tool_(tool), supervision_(supervision), project_(supervision.command, supervision.project) {}

  MendedCall run(const Recipe& recipe) {
    MendedCall result{try_with(recipe), recipe};
    for (int tries = 1; !has_been_stopped(result.last); ++tries) {
      result.remaining = judge(result);
      const Findings mendable = mendable_ones(result);
      if (mendable.empty() || tries == kMaxTries) break;
      try_remedies(mendable, result);
    }
    return result;
  }

 private:
  Try try_with(const Recipe& recipe) {
    const Context& context = supervision_.context_for(recipe);
    Try result = tool_.run(context, {});
    const bool is_repeatable = !tool_.call().reads_pipe && !has_been_stopped(result);
    if (!result.outcome.succeeded() && is_repeatable && may_be_translated()) {
      result.log = tool_.run(context, {{"LANGUAGE", "C"}}).log;
    }
    if (result.outcome.end == Outcome::End::signalled && result.outcome.code == SIGKILL) {
      result.log = scan_log("Killed");
    }
    return result;
  }

  void try_remedies(const Findings& findings, MendedCall& result) {
    Recipe recipe = result.recipe;
    for (const Finding& finding : findings) {
      for (const Remedy& remedy : finding.remedies) recipe.add(remedy);
    }
    Try next{{Outcome::End::exited, 1}, {}, result.last.log};
    try {
      next = try_with(recipe);
    } catch (const Error& refusal) {
      report(Verbosity::debug, refusal.what());
    }
    const size_t refuted_before = refuted_.size();
    for (const Finding& finding : findings) {
      if (!got_further(finding, result.last, next)) append(refuted_, finding.remedies);
    }
    outputs_are_current_ = refuted_.size() == refuted_before || next.outcome.was_asked_to_end;
    if (!outputs_are_current_) return;
    result.last = std::move(next);
    result.recipe = recipe;
    append(result.mended, findings);
  }

  Findings mendable_ones(const MendedCall& result) const {
    const auto is_allowed = [&](const Remedy& remedy) {
      return acts_in_call(remedy) && !supervision_.given.contains(remedy.name);
    };
    Findings findings = result.remaining;
    std::erase_if(findings, [&](const Finding& finding) {
      return finding.remedies.empty() || !std::ranges::all_of(finding.remedies, is_allowed);
    });
    return findings;
  }

  Findings judge(MendedCall& result) {
    const BuildCall& call = tool_.call();
    const bool has_succeeded = result.last.outcome.succeeded();
    if (call.role != BuildCall::Role::builds && !(call.role == BuildCall::Role::silenced && has_succeeded)) return {};
    // A try that came to nothing may have removed the outputs.
    if (has_succeeded && !std::exchange(outputs_are_current_, true)) result.last = try_with(result.recipe);

    const Context& context = supervision_.context_for(result.recipe);
    Situation situation = situation_of(context, project_);
    situation.in_force = result.recipe;
    situation.needs.pytorch = supervision_.pytorch;
    situation.ran_through_shim = true;
    situation.refuted = refuted_;
    situation.plain_shell = {supervision_.library_path, {}, supervision_.view};
    situation.tool = &tool_;
    return has_succeeded ? judge_success(result.last, situation) : advise(result.last.log, situation);
  }

  Findings judge_success(const Try& result, const Situation& situation) const {
    const BuildCall& call = tool_.call();
    Products products;
    for (size_t i = 0; i < call.outputs.size(); ++i) {
      const Paths sources = call.outputs.size() == call.sources.size() ? Paths{call.sources[i]} : call.sources;
      if (auto binary = read_binary(call.outputs[i])) {
        products.push_back({call.outputs[i], std::move(*binary), sources, call.include_dirs});
      }
    }
    Findings findings = examine(products, {}, situation);

    // A file that the toolkit lacks was taken from another major version of CUDA.
    LogEvidence borrowed;
    std::ranges::copy_if(result.log.clues, std::back_inserter(borrowed.clues), [&](const Clue& clue) {
      return clue.kind == Clue::Kind::missing_file && is_of_cuda(clue, situation);
    });
    append(findings, advise(borrowed, situation));
    return findings;
  }

  Tool& tool_;
  const Supervision& supervision_;
  const Project project_;
  Remedies refuted_;
  bool outputs_are_current_ = true;
};

}  // namespace

MendedCall mend_call(Tool& tool, const Recipe& recipe, const Supervision& supervision) {
  return CallMending(tool, supervision).run(recipe);
}

}  // namespace shim
