// The two loops of `fix`, on a build and a compiler that are only what a test says.
#include "nvcc_shim/mend/loop/loop.hpp"

#include <doctest/doctest.h>

#include "nvcc_shim/mend/call/mend_call.hpp"
#include "scratch.hpp"

namespace shim::test {
namespace {

Finding mendable(const std::string& id) { return {id, Finding::Severity::error, id, {Remedy::mount("/" + id)}}; }

/// Fails until each of `faults` is mended, and then has `spoilt` products.
struct ScriptedBuild final : Mendable {
  Findings faults;
  Findings spoilt;
  bool breaks_once_mended = false;
  bool has_error_in_source = false;
  bool is_interrupted = false;
  int checks = 0;
  /// So many ways to mend the first fault cannot be carried out.
  size_t broken_ways = 0;
  size_t failed = 0;

  Attempt attempt() override {
    const bool fails = !faults.empty() || has_error_in_source || (breaks_once_mended && spoilt.empty());
    Attempt result{{Outcome::End::exited, fails ? 2 : 0, "", is_interrupted}};
    if (has_error_in_source) result.calls.push_back({{{.sources = {"k.cu"}}}});
    return result;
  }
  Findings diagnose(const Attempt& /*attempt*/) override {
    return faults.empty() ? Findings() : Findings{faults.front()};
  }
  Findings check_products(const Attempt& attempt) override {
    ++checks;
    return attempt.outcome.succeeded() ? spoilt : Findings();
  }
  Findings apply(Findings& findings) override {
    if (findings.empty() || !findings.front().can_be_mended()) return {};
    if (failed < broken_ways) {
      ++failed;
      return {};
    }
    Findings& source = faults.empty() ? spoilt : faults;
    source.erase(source.begin());
    return std::exchange(findings, {});
  }
  size_t count_failed_remedies() override { return failed; }
  bool put_back_what_is_missed(const Attempt& /*attempt*/) override { return false; }
  bool go_back() override {
    if (!breaks_once_mended) return false;
    spoilt = {mendable("spoilt")};
    return true;
  }
};

/// Prints each of `errors` whose feature is not on.
struct ScriptedTool final : Tool {
  BuildCall made{{.sources = {"/project/m.cpp"}}, BuildCall::Role::builds, "g++", {"-std=c++17"}};
  std::vector<std::pair<std::string, std::string>> errors;
  int runs = 0;

  const BuildCall& call() const override { return made; }
  Try run(const Context& context, const Variables& /*variables*/) override {
    ++runs;
    std::string output;
    for (const auto& [feature, error] : errors) {
      if (!context.policy().features.has(feature)) output += error + "\n";
    }
    return {{Outcome::End::exited, output.empty() ? 0 : 1}, {}, scan_log(output)};
  }
  bool succeeds_in_trial(const Context& /*context*/, const Toolkit& /*toolkit*/) override { return false; }
};

constexpr const char* kOldIntrinsic = R"(k.cu(1): error: identifier "mul24" is undefined)";
constexpr const char* kRemovedFunction = "m.cpp:1:1: error: 'cudaThreadExit' was not declared in this scope";

}  // namespace

TEST_CASE("the loop builds once for each fault that needs the whole build, and once more") {
  const Scratch scratch;
  ScriptedBuild build;
  CHECK(run_loop(build).attempts == 1);
  build.faults = {mendable("a"), mendable("b")};
  build.spoilt = {mendable("c")};
  const LoopResult result = run_loop(build);
  CHECK(result.attempts == 4);
  CHECK(result.mended.size() == 3);
  CHECK(result.remaining.empty());
}

TEST_CASE("the loop asks for another way after each remedy that fails, and does not build in between") {
  const Scratch scratch;
  ScriptedBuild build;
  build.faults = {mendable("a")};
  build.broken_ways = 2;
  const LoopResult result = run_loop(build);
  CHECK(result.attempts == 2);
  CHECK(result.mended.size() == 1);
  CHECK(result.remaining.empty());
}

TEST_CASE("the loop stops at what it cannot mend") {
  const Scratch scratch;
  ScriptedBuild build;
  SUBCASE("an error in the source") { build.has_error_in_source = true; }
  SUBCASE("an interruption") {
    build.is_interrupted = true;
    build.faults = {mendable("a")};
  }
  CHECK(run_loop(build).attempts == 1);
  CHECK(build.checks == 0);
}

TEST_CASE("the loop has a limit, and goes back when a remedy breaks what built") {
  const Scratch scratch;
  ScriptedBuild endless;
  endless.faults.assign(100, mendable("a"));
  CHECK(run_loop(endless).attempts <= kMaxAttempts);

  ScriptedBuild build;
  build.spoilt = {mendable("spoilt")};
  build.breaks_once_mended = true;
  const LoopResult result = run_loop(build);
  CHECK(result.attempts == 3);
  CHECK(result.last.outcome.succeeded());
  CHECK(result.remaining.size() == 1);
}

TEST_CASE("a call is mended of several faults in one more try") {
  const Scratch scratch;
  ScriptedTool tool;
  tool.errors = {{"old-intrinsics", kOldIntrinsic}, {"removed-names", kRemovedFunction}};
  const MendedCall result = mend_call(tool, {}, {scratch.path(""), scratch.path("view")});
  CHECK(result.last.outcome.succeeded());
  CHECK(result.recipe.as_variables() == "NVCC_SHIM_COMPAT=old-intrinsics NVCC_SHIM_LEGACY=true");
  CHECK(tool.runs == 2);
}

TEST_CASE("a remedy stays only if the call gets further") {
  const Scratch scratch;
  ScriptedTool tool;
  tool.errors = {{"nothing", kOldIntrinsic}, {"removed-names", kRemovedFunction}};
  const MendedCall result = mend_call(tool, {}, {scratch.path(""), scratch.path("view")});
  CHECK_FALSE(result.last.outcome.succeeded());
  CHECK(result.recipe.as_variables() == "NVCC_SHIM_LEGACY=true");
  CHECK(result.last.log.first_error == kOldIntrinsic);
}

TEST_CASE("a probe keeps its answer, and a flag of the user's stands") {
  const Scratch scratch;
  ScriptedTool tool;
  tool.errors = {{"removed-names", kRemovedFunction}};
  Supervision supervision{scratch.path(""), scratch.path("view")};
  SUBCASE("a probe") { tool.made.role = BuildCall::Role::probe; }
  SUBCASE("a call whose errors go nowhere") { tool.made.role = BuildCall::Role::silenced; }
  SUBCASE("--legacy=false") { supervision.given["legacy"] = "false"; }
  CHECK_FALSE(mend_call(tool, {supervision.given}, supervision).last.outcome.succeeded());
  CHECK(tool.runs == 1);
}

}  // namespace shim::test
