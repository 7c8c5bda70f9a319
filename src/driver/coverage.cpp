#include "nvcc_shim/driver/coverage.hpp"

#include "nvcc_shim/cmdline/arch_options.hpp"
#include "nvcc_shim/cmdline/queries.hpp"

namespace shim {

bool runs_on(Gpu gpu, const Targets& targets, Version release, const Hardware& hardware) {
  return hardware.runs_programs_of(release) && serves(targets, gpu, hardware.compiles_ptx_of(release));
}

Coverage coverage_of(const Plan& plan, const Context& context) {
  Coverage coverage;
  if (!plan.line) return coverage;
  const CommandLine& line = *plan.line;
  const Toolkit& toolkit = plan.choice.toolkit;
  const Hardware& hardware = context.target_hardware();
  coverage.may_use_ptx_of_objects = links_objects_only(line) && hardware.compiles_ptx_of(toolkit.version);
  if (toolkit.archs.empty() || phase_of(line) < Phase::ptx) return coverage;

  const bool native = line.has(Id::arch) && line.last(Id::arch)->value == "native";
  coverage.targets = built_targets(line, toolkit, native ? context.local_hardware().gpus : Gpus());

  // A plain link leaves the code of its objects as it is.
  const bool decides = compiles_cuda(line) || phase_of(line) == Phase::device_link || line.has(Id::dlto);
  if (!coverage.targets || !decides || coverage.may_use_ptx_of_objects) return coverage;
  for (const Gpu gpu : hardware.gpus) {
    if (!runs_on(gpu, *coverage.targets, toolkit.version, hardware)) coverage.unserved_gpus.push_back(gpu);
  }
  return coverage;
}

}  // namespace shim
