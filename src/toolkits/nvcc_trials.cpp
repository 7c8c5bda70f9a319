#include "nvcc_shim/toolkits/nvcc_trials.hpp"

#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/text/error.hpp"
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

}  // namespace

bool NvccTrials::nvcc_knows(const std::string& option) {
  const auto key = fmt::format("option {} {} {}", toolkit_.nvcc, stamp_of(file_info(toolkit_.nvcc)), option);
  const Words answer = cache_.get(key, [&](Probed& probed) {
    const Outcome outcome = capture(nvcc_command(toolkit_.nvcc, {option}));
    if (!outcome.is_conclusive()) probed.expires_in(kRetrySeconds);
    // With no input file, even an option that it knows ends in one of these errors.
    const bool knows = !outcome.is_conclusive() ||
                       contains_any(outcome.output, {"No input files", "argument expected", "host compiler"});
    return Words{knows ? "yes" : "no"};
  });
  return answer == Words{"yes"};
}

Verdict NvccTrials::compiles_empty_file(const HostCompiler& host, const Words& arguments) {
  Words line{"-ccbin", host.path};
  append(line, arguments);
  const auto key = fmt::format("trial {} {}\n{}", toolkit_.nvcc, describe(host), join(line, "\n"));
  const Words answer = cache_.get(key, [&](Probed& probed) {
    for (const std::string& dependency : Words{toolkit_.nvcc, host.path, "$CPATH", "$CPLUS_INCLUDE_PATH"}) {
      probed.depends_on(dependency);
    }
    const Outcome outcome = compile_empty_file(toolkit_, line);
    if (!outcome.succeeded()) probed.expires_in(outcome.is_conclusive() ? kDoubtFailureSeconds : kRetrySeconds);
    return outcome.is_conclusive() ? Words{outcome.succeeded() ? "yes" : "no"} : Words();
  });
  if (answer.empty()) return Verdict::unknown;
  return answer.front() == "yes" ? Verdict::yes : Verdict::no;
}

std::string NvccTrials::preprocessing_errors(const Words& arguments) {
  const TemporaryDirectory scratch;
  Words line{"-M"};
  append(line, arguments);
  const Outcome outcome = run_nvcc(toolkit_, line, scratch);
  return outcome.succeeded() ? "" : outcome.output;
}

}  // namespace shim
