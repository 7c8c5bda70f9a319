#include "nvcc_shim/driver/call_log.hpp"

#include <unistd.h>

#include <ctime>

#include "nvcc_shim/cmdline/queries.hpp"
#include "nvcc_shim/cuda/warps.hpp"
#include "nvcc_shim/driver/coverage.hpp"
#include "nvcc_shim/driver/json.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/repair/old_gpu_code.hpp"

namespace shim {
namespace {

Json record_of(std::span<const char* const> arguments) {
  const std::time_t now = std::time(nullptr);
  std::tm parts{};
  std::array<char, 32> time{};
  std::strftime(time.data(), time.size(), "%FT%TZ", ::gmtime_r(&now, &parts));
  return {{"format", 1},
          {"time", time.data()},
          {"pid", ::getpid()},
          {"directory", real_path(".").native()},
          {"before", Words(arguments.begin(), arguments.end())}};
}

void add_files(const CommandLine& line, Json& record) {
  Words inputs;
  for (const size_t i : inputs_of(line)) inputs.emplace_back(line[i].word);
  record["inputs"] = inputs;
  record["include_dirs"] = include_dirs_of(line);
  record["output"] = line.has(Id::output) ? line.last(Id::output)->value : "";
  record["compiles_cuda"] = compiles_cuda(line) && phase_of(line) >= Phase::ptx;
}

}  // namespace

std::string log_line(const Plan& plan, const Context& context) {
  const Coverage coverage = coverage_of(plan, context);
  Json record = record_of(plan.call.arguments);
  record["after"] = Words(plan.arguments.begin(), plan.arguments.end());
  record["toolkit"] = toolkit_json(plan.choice.toolkit);
  record["changes"] = changes_json(plan.changes);
  record["unserved_gpus"] = gpus_json(coverage.unserved_gpus);
  if (plan.line) add_files(*plan.line, record);
  if (coverage.targets) {
    record["virtual_architectures"] = sources_of(*coverage.targets).size();
    record["lock_step"] = (plan.line && lowering_level(*plan.line)) ||
                          runs_in_lock_step(*coverage.targets, context.target_hardware().gpus);
  }
  return to_text(record, -1);
}

std::string log_line(std::span<const char* const> arguments, std::string_view error) {
  Json record = record_of(arguments);
  record["error"] = error;
  return to_text(record, -1);
}

}  // namespace shim
