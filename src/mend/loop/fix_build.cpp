#include "nvcc_shim/mend/loop/fix_build.hpp"

#include <utility>

#include "nvcc_shim/mend/advise.hpp"
#include "nvcc_shim/mend/foresee.hpp"
#include "nvcc_shim/mend/loop/build_checks.hpp"
#include "nvcc_shim/mend/loop/cmake_trees.hpp"
#include "nvcc_shim/mend/loop/fix_settings.hpp"
#include "nvcc_shim/mend/loop/remaker.hpp"
#include "nvcc_shim/mend/loop/survey.hpp"
#include "nvcc_shim/mend/mender.hpp"
#include "nvcc_shim/os/file_lock.hpp"
#include "nvcc_shim/os/foreground.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

using Severity = Finding::Severity;

bool compiles_cuda_source(const CallRecord& record) {
  return record.call.program == "nvcc" && record.call.role != BuildCall::Role::probe && !record.call.sources.empty();
}

class ProjectBuild final : public Mendable {
 public:
  ProjectBuild(const Installation& installation, const FixRequest& request, const Memory& memory)
      : installation_(installation),
        request_(request),
        project_(request.command),
        ledger_(memory.file(Ledger::kFileName)),
        remaker_(memory.file("set-aside"), ledger_),
        survey_(project_, ledger_),
        settings_(installation, request, project_, memory) {
    // In a build tree, the project is the source that the tree was configured from.
    if (const Path source = source_of_tree(project_.directory()); directory_exists(source)) {
      project_.add_directory(source);
    }
  }

  FixResult run() {
    FixResult result;
    Findings obstacles = check_before_build(settings_.situation());
    for (const Finding& finding : obstacles) {
      if (finding.severity == Severity::warning) report(Verbosity::warn, message_of(finding));
    }
    std::erase_if(obstacles, [](const Finding& finding) { return finding.severity == Severity::warning; });
    foresee(obstacles, request_.command, settings_.situation());
    const Findings settled = settings_.apply(obstacles);
    std::erase_if(obstacles, [](const Finding& finding) { return finding.severity != Severity::error; });
    result.remaining = obstacles;
    if (obstacles.empty()) result = {run_loop(*this)};
    result.mended.insert(result.mended.begin(), settled.begin(), settled.end());

    remaker_.put_all_back();
    report_repairs(journal_, settings_.situation().context);
    result.recipe = settings_.recipe();
    result.has_compiled = survey_.has_compiled();
    result.has_products = has_products_;
    result.kept_copies = remaker_.kept_copies();
    result.toolkit = settings_.situation().toolkit;
    return result;
  }

  Attempt attempt() override {
    if (std::exchange(wants_cleaning_, false)) run_clean_command();
    AttemptRequest request{
        settings_.recipe(), settings_.supervision(), situation().context.pytorch(), {}, request_.frees_stdout};
    // A cached object would hide the fault whose remedy was just forgotten.
    if (request_.forgets) request.variables = {{"CCACHE_RECACHE", "1"}, {"SCCACHE_RECACHE", "1"}};
    Attempt attempt = run_attempt(request, installation_, ledger_, journal_);

    const Words features_at_start = settings_.situation().context.policy().features.entries;
    settings_.reload();
    remaker_.settle(attempt);
    if (attempt.outcome.succeeded()) last_that_built_ = settings_.found();
    has_compiled_cuda_ = has_compiled_cuda_ || std::ranges::any_of(attempt.calls, compiles_cuda_source);
    const Situation& now = situation();
    survey_.add(attempt, {"", now.toolkit ? tools_of(*now.toolkit, now.context.settings(), now.in_force) : "",
                          features_at_start, false, true});
    return attempt;
  }

  Findings diagnose(const Attempt& attempt) override {
    trees_ = trees_in_use(attempt, project_);
    Findings findings = diagnose_attempt(attempt, situation());
    const bool may_be_the_trees = !attempt.outcome.succeeded() && attempt.failed_calls().empty();
    const Paths trees = remaker_.trees_that_can_change(trees_);
    const auto leads_past_the_shim = [&](const Path& tree) {
      return is_configured_without(settings_.supervision().view, tree);
    };
    // Whatever else the output seems to show may follow from that.
    if (may_be_the_trees && std::ranges::any_of(trees, leads_past_the_shim)) return {configured_before(trees)};
    const auto is_link = [](const CallRecord* record) { return record->call.links; };
    if (std::ranges::none_of(attempt.failed_calls(), is_link)) return findings;
    Products products = survey_.products();
    remaker_.mark(products);
    const auto outdated = blame_objects_from_before(findings, attempt, products, situation());
    return outdated ? Findings{*outdated} : findings;
  }

  Findings check_products(const Attempt& attempt) override {
    Products products = survey_.products();
    remaker_.mark(products);
    // If the build made other files and not this one, it is for another command to make.
    std::erase_if(products, [&](const Product& product) {
      return survey_.has_compiled() && !product.is_used && !product.can_be_remade;
    });
    has_products_ = !products.empty();
    Findings findings = examine(products, attempt.log.paths, situation());
    if (!attempt.outcome.succeeded()) {
      // What cannot be mended is beside the point while the build fails, unless it is why.
      std::erase_if(findings,
                    [](const Finding& finding) { return !finding.can_be_mended() && !finding.mender->stops_builds; });
      return findings;
    }
    for (const Finding& finding : check_whole_build(attempt, products, situation())) {
      if (std::ranges::find(findings, finding.id, &Finding::id) == findings.end()) findings.push_back(finding);
    }
    Paths trees = remaker_.trees_that_can_change(trees_);
    std::erase_if(trees, [&](const Path& tree) { return !is_configured_for_other_than(situation().version(), tree); });
    if (!trees.empty()) findings.push_back(configured_before(trees));
    return findings;
  }

  Findings apply(Findings& findings) override {
    const Recipe before = settings_.found();
    for (Finding& finding : findings) remaker_.complete(finding, trees_, settings_.supervision().view);
    foresee(findings, request_.command, settings_.situation());
    Findings applied = settings_.apply(findings);
    if (settings_.found() != before) remaker_.note_new_settings();
    if (remaker_.carry_out(applied)) wants_cleaning_ = !request_.clean.empty();
    return applied;
  }

  size_t count_failed_remedies() override { return situation().refuted.size(); }

  bool put_back_what_is_missed(const Attempt& attempt) override { return remaker_.put_back_what_is_missed(attempt); }

  bool go_back() override {
    if (!last_that_built_ || *last_that_built_ == settings_.found()) return false;
    remaker_.put_all_back();
    settings_.change_to(*last_that_built_);
    return true;
  }

 private:
  const Situation& situation() {
    settings_.situation().never_compiled = !has_compiled_cuda_;
    return settings_.situation();
  }

  static Finding configured_before(const Paths& trees) {
    Finding finding{
        "configured-before",
        Severity::error,
        fmt::format("CMake was run in {} before, and keeps what it found then.", shell_quote(trees.front())),
        {}};
    for (const Path& tree : trees) finding.remedies.push_back(Remedy::reconfigure(tree));
    return finding;
  }

  void run_clean_command() const {
    report_progress("cleaning with: " + request_.clean);
    const Outcome outcome =
        run_in_foreground({.argv = {"/bin/sh", "-c", request_.clean}, .frees_stdout = request_.frees_stdout});
    if (outcome.was_asked_to_end) throw Interrupted{SIGINT};
    if (!outcome.succeeded()) report(Verbosity::warn, "the command of --clean failed; going on without it");
  }

  const Installation& installation_;
  const FixRequest& request_;
  Project project_;
  Ledger ledger_;
  Remaker remaker_;
  Survey survey_;
  FixSettings settings_;
  Journal journal_;
  /// The CMake trees of the last attempt.
  Paths trees_;
  std::optional<Recipe> last_that_built_;
  bool has_compiled_cuda_ = false;
  bool has_products_ = false;
  bool wants_cleaning_ = false;
};

}  // namespace

FixResult fix_build(const Installation& installation, const FixRequest& request) {
  const Memory memory = Memory::of_working_directory();
  memory.create();
  const FileLock only_one(memory.file("lock"),
                          [] { report_progress("waiting for another `nvcc-shim fix` in this directory"); });
  memory.restore_dates();
  return ProjectBuild(installation, request, memory).run();
}

}  // namespace shim
