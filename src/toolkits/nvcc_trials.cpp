#include "nvcc_shim/toolkits/nvcc_trials.hpp"

#include "nvcc_shim/cuda/warps.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/text/error.hpp"
#include "nvcc_shim/toolkits/cache_record.hpp"
#include "nvcc_shim/toolkits/host_probe.hpp"
#include "nvcc_shim/toolkits/lowering.hpp"
#include "nvcc_shim/toolkits/nvcc_probe.hpp"

namespace shim {
namespace {

constexpr std::chrono::minutes kCompileDeadline{2};

/// Runs nvcc with its temporary files in a directory that goes even if it is killed.
Outcome run_nvcc(const Toolkit& toolkit, const Words& arguments, const TemporaryDirectory& scratch) {
  Command command = nvcc_command(toolkit.nvcc, arguments);
  command.variables.push_back({"TMPDIR", scratch.path()});
  command.deadline = kCompileDeadline;
  return capture(command);
}

Outcome compile_empty_file(const Toolkit& toolkit, Words arguments) {
  try {
    const TemporaryDirectory scratch;
    const auto source = scratch.path() / "empty.cu";
    append(arguments, Words{"-c", source, "-o", scratch.path() / "empty.o"});
    return replace_file(source, "\n", 0600) ? run_nvcc(toolkit, arguments, scratch) : Outcome();
  } catch (const Error&) {
    return {};
  }
}

/// ptxas takes a shuffle without .sync only for a lock-step target.
bool compiles_old_shuffle(const Path& nvcc, const HostCompiler& host, const Toolkit& toolkit) {
  const TemporaryDirectory scratch;
  const Path source = scratch.path() / "shuffle.cu";
  // As system headers, the toolkit's do not clash with those of a newer C library.
  Command command =
      nvcc_command(nvcc, {"-ccbin", host.path, "-isystem", toolkit.include_dir, "-cubin", source, "-o",
                          scratch.path() / "shuffle.cubin", fmt::format("-arch=sm_{}", toolkit.archs.lowest().number)});
  command.variables.push_back({"TMPDIR", scratch.path()});
  command.deadline = kCompileDeadline;
  return replace_file(source, "__global__ void k(int* p) { *p = __shfl_down(*p, 1); }\n", 0600) &&
         capture(command).succeeded();
}

}  // namespace

bool NvccTrials::nvcc_knows(const std::string& option) {
  const auto key = fmt::format("option {} {} {}", toolkit_.nvcc, stamp_of(file_info(toolkit_.nvcc)), option);
  const Answer answer = cache_.get(key, [&](Validity& validity) {
    const Outcome outcome = capture(nvcc_command(toolkit_.nvcc, {option}));
    if (!outcome.is_conclusive()) validity.expires_in(kRetrySeconds);
    // With no input file, even an option that it knows ends in one of these errors.
    const bool knows = !outcome.is_conclusive() ||
                       contains_any(outcome.output, {"No input files", "argument expected", "host compiler"});
    return Answer{Json{{"knows", knows}}};
  });
  return answer.fields.value("knows", true);
}

Verdict NvccTrials::compiles_empty_file(const HostCompiler& host, const Words& arguments) {
  Words line{"-ccbin", host.path};
  append(line, arguments);
  const auto key = fmt::format("trial {} {}\n{}", toolkit_.nvcc, describe(host), join(line, "\n"));
  const Answer answer = cache_.get(key, [&](Validity& validity) {
    validity.depends_on_file(toolkit_.nvcc);
    validity.depends_on_file(host.path);
    // An upgrade of the C library can make or mend a clash with the toolkit's headers.
    validity.depends_on_file("/usr/include/features.h");
    validity.depends_on_variables({"CPATH", "CPLUS_INCLUDE_PATH"});
    const Outcome outcome = compile_empty_file(toolkit_, line);
    if (!outcome.succeeded()) validity.expires_in(outcome.is_conclusive() ? kDoubtFailureSeconds : kRetrySeconds);
    return outcome.is_conclusive() ? Answer{Json{{"compiles", outcome.succeeded()}}} : Answer();
  });
  if (!answer.fields.contains("compiles")) return Verdict::unknown;
  return answer.fields.value("compiles", false) ? Verdict::yes : Verdict::no;
}

bool NvccTrials::can_lower_ptx() {
  const auto nvcc = lowering_nvcc(toolkit_, kUsualLockStepLevel);
  if (!nvcc || toolkit_.archs.empty()) return false;
  const Answer answer = cache_.get(fmt::format("lowering {}", *nvcc), [&](Validity& validity) {
    validity.depends_on_file(toolkit_.nvcc);
    for (const auto& name : find_host_compilers(host_processor(), toolkit_)) {
      const HostCompiler host = inspect_host_compiler(name, toolkit_, cache_);
      if (host.state != HostCompiler::State::working || !toolkit_.host_limits.allow(host)) continue;
      if (compiles_old_shuffle(*nvcc, host, toolkit_)) return Answer{Json{{"lowers", true}}};
    }
    validity.expires_in(kDoubtFailureSeconds);
    return Answer();
  });
  return answer.fields.value("lowers", false);
}

std::string NvccTrials::preprocessing_errors(const Words& arguments) {
  const TemporaryDirectory scratch;
  Words line{"-M"};
  append(line, arguments);
  const Outcome outcome = run_nvcc(toolkit_, line, scratch);
  return outcome.succeeded() ? "" : outcome.output;
}

}  // namespace shim
