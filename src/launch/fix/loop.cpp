#include "nvcc_shim/launch/fix/loop.hpp"

#include "nvcc_shim/diagnosis/advise.hpp"
#include "nvcc_shim/launch/feature_environment.hpp"
#include "nvcc_shim/launch/fix/checks.hpp"
#include "nvcc_shim/launch/fix/failed_compile.hpp"
#include "nvcc_shim/launch/fix/memory.hpp"
#include "nvcc_shim/launch/fix/settings.hpp"
#include "nvcc_shim/os/foreground.hpp"
#include "nvcc_shim/repair/arch_report.hpp"
#include "nvcc_shim/text/error.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

using Severity = Finding::Severity;

bool has_remedy_for_the_shim(const Finding& finding) {
  return !finding.remedies.empty() && !finding.remedies.back().is_by_hand();
}

bool is_borrowed(std::string_view line) {
  return contains_any(line, {", so that of CUDA ", ", so the link takes that of CUDA "});
}

void announce(const Finding& finding) {
  Words steps;
  for (const Remedy& remedy : finding.remedies) steps.push_back(describe(remedy));
  report_progress(fmt::format("{}\nRemedy: {}.", message_of(finding), join_as_list(steps)));
}

/// The toolkit that a build without the shim would have used.
std::optional<Path> plain_nvcc(const Context& context) {
  auto toolkit = env("CUDA_HOME").empty() ? std::nullopt : context.finder().at(std::string(env("CUDA_HOME")));
  if (toolkit) return toolkit->nvcc;
  const auto on_path = context.finder().first_on_path();
  return on_path ? std::optional(on_path->toolkit.nvcc) : std::nullopt;
}

class FixLoop {
 public:
  FixLoop(const Installation& installation, const FixRequest& request)
      : installation_(installation),
        request_(request),
        project_(request.command),
        products_(project_),
        memory_(load_memory()),
        settings_(installation, request, project_, request.forgets ? Recipe() : memory_.recipe) {}

  FixLoop(const FixLoop&) = delete;
  FixLoop& operator=(const FixLoop&) = delete;

  /// However the loop ends, the project's files get their times back and what was found is remembered.
  ~FixLoop() { remember({}); }

  FixResult run() {
    if (settle_machine()) {
      outdate_earlier_objects();
      while (attempt() && (succeeded() ? mend_result() : mend_failure())) continue;
      report_repairs(without_lock_step_advice(), settings_.situation().context);
      if (!succeeded()) note_earlier_trees();
    }
    return result_;
  }

 private:
  bool succeeded() const { return result_.last.outcome.succeeded(); }

  /// Mends what shows before any build. Returns whether a build can make sense.
  bool settle_machine() {
    if (settings_.found() != Recipe()) report_progress("starting from what was found here before; --fresh would not");
    Findings findings = check_before_build(settings_.situation());
    for (const Finding& finding : findings) {
      if (finding.severity == Severity::warning) report(Verbosity::warn, message_of(finding));
    }
    std::erase_if(findings, [](const Finding& finding) { return finding.severity == Severity::warning; });
    take_on(findings);
    std::erase_if(findings, [](const Finding& finding) { return finding.severity != Severity::error; });
    result_.remaining = findings;
    result_.recipe = settings_.recipe();
    return findings.empty();
  }

  /// The project may hold objects from a build by hand, or from an earlier call with other settings.
  void outdate_earlier_objects() {
    const Situation& situation = settings_.situation();
    const bool is_first_call = memory_.built_with.empty();
    const auto by_hand = is_first_call ? plain_nvcc(situation.context) : std::nullopt;
    const bool toolkit_differs = by_hand && situation.toolkit && *by_hand != situation.toolkit->nvcc;
    const bool settings_differ = !is_first_call && memory_.built_with != settings_.identity();
    stale_ = {};
    const auto shapes_code = [](const auto& setting) {
      return is_one_of(setting.first, {"host-compiler", "arch-mode", "legacy", "compat"});
    };
    if (is_first_call && std::ranges::any_of(request_.given.settings, shapes_code)) {
      stale_.objects = Staleness::Objects::with_cuda;
    }
    if (toolkit_differs || settings_differ) stale_.objects = Staleness::Objects::all;
    if (stale_.objects == Staleness::Objects::none && !memory_.stale_files.empty()) run_clean_command();
    has_resumed_ = true;
  }

  /// Returns whether the loop may go on.
  bool attempt() {
    if (stale_.objects != Staleness::Objects::none) {
      run_clean_command();
      journal_.forget_objects();
    }
    products_.discard(std::exchange(stale_, {}), journal_.outputs);
    if (result_.attempts > 0) {
      report_progress(fmt::format("building again (attempt {})", result_.attempts + 1));
    }
    remember({});

    ++result_.attempts;
    result_.recipe = settings_.recipe();
    result_.remaining.clear();
    result_.last = attempt_build(result_.recipe, request_.command, installation_, request_.frees_stdout, journal_);
    settings_.situation().never_compiled = journal_.sources.empty();
    const Outcome& outcome = result_.last.outcome;
    return outcome.end == Outcome::End::exited && !outcome.was_asked_to_end;
  }

  void run_clean_command() const {
    if (request_.clean.empty()) return;
    report_progress("cleaning with: " + request_.clean);
    const Outcome outcome =
        run_in_foreground({.argv = {"/bin/sh", "-c", request_.clean}, .frees_stdout = request_.frees_stdout});
    if (outcome.was_asked_to_end) throw Interrupted{SIGINT};
    if (!outcome.succeeded()) report(Verbosity::warn, "the command of --clean failed; going on without it");
  }

  Findings diagnose_failure() {
    const LogEvidence& log = result_.last.log;
    Situation& situation = settings_.situation();
    auto failed = FailedCompile::find(journal_, log.first_error, situation);
    if (failed) situation.compiles_with = [&](const Toolkit& toolkit) { return failed->is_mended_by(toolkit); };
    Findings findings = advise(log, situation);
    if (findings.empty() && failed) {
      if (auto finding = failed->try_other_tools(log.first_error)) {
        append(finding->remedies, mounts_for(finding->remedies, log.paths, situation, false));
        findings.push_back(std::move(*finding));
      }
    }
    situation.compiles_with = nullptr;
    return findings;
  }

  /// Adds the faults that the source shows and the build has not reached yet.
  void add_later_faults(Findings& findings) {
    for (Finding& later : look_ahead(settings_.situation())) {
      const auto has_its_remedy = [&](const Finding& finding) { return has(finding.remedies, later.remedies.front()); };
      if (std::ranges::none_of(findings, has_its_remedy)) findings.push_back(std::move(later));
    }
  }

  /// Returns whether to build again.
  bool mend_failure() {
    Findings findings = diagnose_failure();
    const bool goes_on = std::ranges::any_of(findings, has_remedy_for_the_shim);
    // Late in a build, a remedy that turns out not to be needed would cost more than looking ahead can save.
    const bool is_early = 2 * journal_.sources.size() <= project_.files_ending_in({".cu"}).size();
    if (goes_on && is_early) add_later_faults(findings);
    if (take_on(findings)) return true;
    result_.remaining = findings;
    if (!last_success_) return false;

    report(Verbosity::warn, "the project does not build with that remedy; going back to the settings that built it");
    settings_.go_back_to(last_success_->found);
    result_.mended.resize(last_success_->mended);
    stale_ = {Staleness::Objects::all, true};
    last_success_.reset();
    has_gone_back_ = true;
    return true;
  }

  /// Returns whether to build again.
  bool mend_result() {
    const Situation& situation = settings_.situation();
    Findings findings = check_result(journal_, products_, situation);
    append(findings, advise(borrowed_files(), situation));
    for (Finding& finding : findings) {
      if (!has_remedy_for_the_shim(finding)) continue;
      append(finding.remedies,
             mounts_for(finding.remedies, result_.last.log.paths, situation, situation.never_compiled));
      if (has_gone_back_) finding.remedies = {Remedy::by_hand("The project does not build with the remedy for that.")};
    }
    const Success success{settings_.found(), result_.mended.size()};
    if (take_on(findings)) {
      last_success_ = success;
      return true;
    }
    result_.remaining = findings;
    return false;
  }

  /// The shim's warnings that a header or library of another major version stood in for one that the toolkit lacks.
  LogEvidence borrowed_files() const {
    LogEvidence log = result_.last.log;
    for (const auto& repair : journal_.repairs) append(log.clues, scan_log(repair.reason).clues);
    std::erase_if(log.clues, [](const Clue& clue) { return !is_borrowed(clue.line); });
    return log;
  }

  /// Applies what it can of `findings`, and leaves the rest. Returns whether anything changed.
  bool take_on(Findings& findings) {
    // One attempt is kept for going back.
    if (result_.attempts >= (last_success_ || succeeded() ? kMaxAttempts - 1 : kMaxAttempts)) {
      report(Verbosity::warn, "that was the last attempt; another `nvcc-shim fix` goes on from here");
      return false;
    }
    const Findings applied = settings_.apply(findings);
    for (const Finding& finding : applied) {
      if (finding.severity != Severity::note) announce(finding);
      if (is_borrowed(finding.evidence)) stale_.objects = Staleness::Objects::all;
      for (const Remedy& remedy : finding.remedies) {
        stale_.add(staleness_after(remedy));
        // A tree that is configured already calls the host compiler by its path, and so past the shim.
        const bool is_for_host = remedy.kind == Remedy::Kind::add_feature && reaches_host_compiler({remedy.name});
        if (is_for_host && !contains(finding.evidence, ".cu") && !std::exchange(has_wrapped_host_, true)) {
          stale_.configuration = true;
        }
      }
    }
    append(result_.mended, applied);
    return !applied.empty();
  }

  /// The warning that lock-step warps may matter points to `fix`, which has now looked for itself.
  Journal without_lock_step_advice() const {
    Journal journal = journal_;
    for (auto& repair : journal.repairs) repair.reason = replace_all_copy(repair.reason, kLockStepWarning, "");
    return journal;
  }

  void note_earlier_trees() {
    const Paths trees = products_.earlier_trees();
    const auto persists = [](const Finding& finding) { return finding.remedies.empty() || finding.id == "shim-error"; };
    if (trees.empty() || std::ranges::none_of(result_.remaining, persists) || settings_.found() == Recipe()) return;
    result_.remaining.push_back(
        {"configured-before",
         Severity::error,
         fmt::format("{} was configured before, and keeps the compilers that it found then.",
                     shell_quote(trees.front())),
         {Remedy::by_hand(
             "Configure and build a new directory under `nvcc-shim fix`. It starts from what was found now.")}});
  }

  void remember(const FileTimes& stale_files) {
    if (!has_resumed_) return;
    // Objects that a remedy has just outdated are dealt with only by the next attempt.
    const bool is_settled = stale_.objects == Staleness::Objects::none;
    save_memory({settings_.found(), is_settled ? settings_.identity() : "unsettled", stale_files});
  }

  /// The state after an attempt that succeeded.
  struct Success {
    Recipe found;
    size_t mended = 0;
  };

  const Installation& installation_;
  const FixRequest& request_;
  const Project project_;
  Products products_;
  const Memory memory_;
  FixSettings settings_;
  Journal journal_;
  FixResult result_;
  /// What the next attempt must not reuse.
  Staleness stale_;
  std::optional<Success> last_success_;
  bool has_gone_back_ = false;
  bool has_wrapped_host_ = false;
  bool has_resumed_ = false;
};

}  // namespace

FixResult fix_build(const Installation& installation, const FixRequest& request) {
  return FixLoop(installation, request).run();
}

}  // namespace shim
