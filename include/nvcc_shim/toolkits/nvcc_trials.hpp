#pragma once

#include "nvcc_shim/repair/facts.hpp"
#include "nvcc_shim/toolkits/probe_cache.hpp"

namespace shim {

/// Answers the rules by running a toolkit's nvcc. Answers that do not depend on the user's source are cached.
class NvccTrials final : public Trials {
 public:
  NvccTrials(const Toolkit& toolkit, const ProbeCache& cache) : toolkit_(toolkit), cache_(cache) {}

  bool nvcc_knows(const std::string& option) override;
  Verdict compiles_empty_file(const HostCompiler& host, const Words& arguments) override;
  bool can_lower_ptx() override;
  std::string preprocessing_errors(const Words& arguments) override;

 private:
  const Toolkit& toolkit_;
  const ProbeCache& cache_;
};

}  // namespace shim
