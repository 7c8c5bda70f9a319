#pragma once

#include "nvcc_shim/cmdline/command_line.hpp"
#include "nvcc_shim/cuda/toolkit.hpp"

namespace shim {

/// What rules may ask about the machine. Answers are looked up only when needed, and do not change during a call.
class Machine {
 public:
  enum class Verdict : char { yes, no, unknown };

  virtual ~Machine() = default;

  virtual bool exists(const std::string& path) = 0;
  virtual bool is_directory(const std::string& path) = 0;
  virtual bool is_same_file(const std::string& a, const std::string& b) = 0;
  virtual Words names_in(const std::string& directory) = 0;
  virtual std::optional<OptionsFile> read_file(const std::string& path, size_t limit) = 0;

  virtual const Hardware& hardware() = 0;
  /// Newest first. Only the root, version and plain architectures of each are known.
  virtual const std::vector<Toolkit>& installed_toolkits() = 0;

  /// The compiler that nvcc would run for this name or path.
  virtual HostCompiler host_compiler(const std::string& name) = 0;
  /// Installed C++ compilers for `processor`, most preferred first.
  virtual Words host_compiler_candidates(const std::string& processor) = 0;
  virtual std::string processor() = 0;

  /// Whether the chosen nvcc knows an option that its --help does not list.
  virtual bool nvcc_knows(const std::string& option) = 0;
  /// Whether the chosen nvcc compiles an empty CUDA file with these arguments.
  virtual Verdict compiles_empty_file(const HostCompiler& host, const Words& arguments) = 0;
  /// What the chosen nvcc says when it cannot preprocess these arguments; empty when it can.
  virtual std::string preprocessing_errors(const Words& arguments) = 0;

  /// The CUDA major version of the runtime's headers or libraries in a directory, if it has them.
  virtual std::optional<int> headers_major(const std::string& directory) = 0;
  virtual std::optional<int> runtime_major(const std::string& directory) = 0;
  /// Where the linker looks after the -L directories.
  virtual Words default_library_dirs() = 0;
};

enum class ArchMode : char { repair, cover, only };

/// The settings and variables that rules obey.
struct Policy {
  ArchMode arch_mode = ArchMode::repair;
  /// Whether the target GPUs were listed rather than detected.
  bool gpus_listed = false;
  /// The `host-compiler` setting or CUDAHOSTCXX, and which of them it is.
  std::string host_compiler;
  std::string host_compiler_origin;
  std::string nvcc_ccbin;
  std::string cxx;
  /// Where the compatibility headers are; empty when `legacy` is off.
  std::string legacy_dir;
  Words skip;
};

struct Facts {
  const Toolkit& toolkit;
  const Policy& policy;
  Machine& machine;
};

}  // namespace shim
