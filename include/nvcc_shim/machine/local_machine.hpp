#pragma once

#include <map>

#include "nvcc_shim/machine/toolkit_finder.hpp"
#include "nvcc_shim/rules/facts.hpp"

namespace shim {

/// Answers the rules' questions from this machine, for one toolkit.
class LocalMachine final : public Machine {
 public:
  LocalMachine(const Toolkit& toolkit, const ProbeCache& cache, const ToolkitFinder& finder,
               std::function<const Hardware&()> hardware)
      : toolkit_(toolkit), cache_(cache), finder_(finder), hardware_(std::move(hardware)) {}

  bool exists(const std::string& path) override;
  bool is_directory(const std::string& path) override;
  bool is_same_file(const std::string& a, const std::string& b) override;
  Words names_in(const std::string& directory) override;
  std::optional<OptionsFile> read_file(const std::string& path, size_t limit) override;

  const Hardware& hardware() override { return hardware_(); }
  const std::vector<Toolkit>& installed_toolkits() override;

  HostCompiler host_compiler(const std::string& name) override;
  Words host_compiler_candidates(const std::string& processor) override;
  std::string processor() override;

  bool nvcc_knows(const std::string& option) override;
  Verdict compiles_empty_file(const HostCompiler& host, const Words& arguments) override;
  std::string preprocessing_errors(const Words& arguments) override;

  std::optional<int> headers_major(const std::string& directory) override;
  std::optional<int> runtime_major(const std::string& directory) override;
  Words default_library_dirs() override;

 private:
  const Toolkit& toolkit_;
  const ProbeCache& cache_;
  const ToolkitFinder& finder_;
  std::function<const Hardware&()> hardware_;
  std::map<std::string, HostCompiler> compilers_;
  std::optional<std::vector<Toolkit>> toolkits_;
};

}  // namespace shim
