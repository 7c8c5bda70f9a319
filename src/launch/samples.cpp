#include "nvcc_shim/launch/samples.hpp"

#include "nvcc_shim/driver/call_log.hpp"
#include "nvcc_shim/launch/environment.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/os/process.hpp"
#include "nvcc_shim/text/error.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

struct Sample {
  std::string name;
  std::vector<Words> steps;
};

std::vector<Sample> samples_in(const std::string& directory) {
  const auto source = [&](std::string_view name) { return fmt::format("{}/{}", directory, name); };
  return {{"reduce", {{source("reduce.cu"), "-o", "reduce"}}},
          {"lambda", {{"--expt-extended-lambda", source("lambda.cu"), "-o", "lambda"}}},
          {"separable",
           {{"-dc", source("separable_main.cu"), source("separable_part.cu")},
            {"separable_main.o", "separable_part.o", "-o", "separable"}}},
          {"library",
           {{"-shared", "-Xcompiler", "-fPIC", source("library.cu"), "-o", "liblibrary.so"},
            {source("library_main.cpp"), "-L.", "-llibrary", "-Xlinker", "-rpath=$ORIGIN", "-o", "library"}}}};
}

SampleResult try_sample(const Sample& sample, const std::string& shim, Command command, bool runs) {
  SampleResult result{sample.name};
  for (const Words& step : sample.steps) {
    command.argv = {shim};
    append(command.argv, step);
    const Outcome outcome = capture(command);
    if (!outcome.succeeded()) return {sample.name, false, std::nullopt, outcome.output, shell_join(command.argv)};
  }
  result.built = true;
  if (!runs) return result;
  command.argv = {fmt::format("{}/{}", command.directory, sample.name)};
  const Outcome outcome = capture(command);
  result.ran = outcome.succeeded();
  result.output = trim(outcome.output);
  return result;
}

}  // namespace

std::vector<SampleResult> try_samples(const Context& context, const Toolkit& toolkit) {
  const std::string sources = context.installation().kernels_dir();
  if (!directory_exists(sources)) {
    throw Error(fmt::format("the programs in {} are missing. Reinstall the shim.", in_quotes(sources)));
  }
  const TemporaryDirectory scratch;
  Variables variables = pinned_settings(context, toolkit);
  // The samples name no architecture, where a real project would name its GPU.
  append(variables,
         Variables{{variable_for("arch-mode"), "cover"}, {"TMPDIR", scratch.path()}, {kJournalVariable, {}}});
  const auto is_target = [&](Gpu gpu) { return has(context.target_hardware().gpus, gpu); };
  const bool runs = std::ranges::any_of(context.local_hardware().gpus, is_target);
  std::vector<SampleResult> results;
  for (const Sample& sample : samples_in(sources)) {
    results.push_back(try_sample(sample, context.installation().shim(),
                                 {{}, variables, scratch.path(), std::chrono::minutes(5)}, runs));
    if (results.back().failed()) break;
  }
  return results;
}

}  // namespace shim
