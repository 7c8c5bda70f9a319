#pragma once

#include <memory>

#include "nvcc_shim/driver/context.hpp"
#include "nvcc_shim/repair/facts.hpp"

namespace shim {

/// Reads an options file from disk or from a pipe.
std::optional<OptionsFile> read_options_file(const Path& path, size_t limit);

/// Answers the rules' questions from this machine, for one toolkit. Both arguments must outlive it.
class LocalFacts {
 public:
  LocalFacts(const Context& context, const Toolkit& toolkit);

  Facts facts() const { return {toolkit_, policy_, *files_, *platform_, *compilers_, *trials_, *runtimes_}; }

 private:
  const Toolkit& toolkit_;
  Policy policy_;
  std::unique_ptr<Files> files_;
  std::unique_ptr<Platform> platform_;
  std::unique_ptr<Compilers> compilers_;
  std::unique_ptr<Trials> trials_;
  std::unique_ptr<Runtimes> runtimes_;
};

}  // namespace shim
