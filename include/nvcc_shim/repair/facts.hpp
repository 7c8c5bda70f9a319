// What rules may know. They see the machine only through these interfaces, one for each concern. Answers are looked
// up when they are first needed, and do not change during a call.
#pragma once

#include "nvcc_shim/advice/needs.hpp"
#include "nvcc_shim/cmdline/command_line.hpp"
#include "nvcc_shim/cuda/toolkit.hpp"
#include "nvcc_shim/repair/policy.hpp"

namespace shim {

/// The files that a line names.
class Files {
 public:
  virtual ~Files() = default;
  virtual bool exists(const Path& path) = 0;
  virtual bool is_directory(const Path& path) = 0;
  virtual bool is_same_file(const Path& a, const Path& b) = 0;
  virtual Words names_in(const Path& directory) = 0;
  virtual std::optional<OptionsFile> read_file(const Path& path, size_t limit) = 0;
  /// The text of sources and of the project's headers that they include, without comments.
  virtual std::string source_text(const Paths& sources, const Paths& include_dirs) = 0;
};

/// What the build is for, and what else could build it.
class Platform {
 public:
  virtual ~Platform() = default;
  virtual const Hardware& hardware() = 0;
  /// What any toolkit that is advised must satisfy.
  virtual Needs needs() = 0;
  /// The version of the C library, which costs much less to ask for than all the needs.
  virtual std::optional<Version> glibc() = 0;
  /// Newest first. Only the root, version and plain architectures of each are known.
  virtual const std::vector<Toolkit>& installed_toolkits() = 0;
};

/// The host compilers of this machine.
class Compilers {
 public:
  virtual ~Compilers() = default;
  /// The compiler that nvcc would run for this name or path.
  virtual HostCompiler host_compiler(const std::string& name) = 0;
  /// Installed C++ compilers for `processor`, most preferred first.
  virtual Words host_compiler_candidates(const std::string& processor) = 0;
  virtual std::string processor() = 0;
};

enum class Verdict : char { yes, no, unknown };

/// Questions that are answered by running the chosen nvcc.
class Trials {
 public:
  virtual ~Trials() = default;
  /// Whether it knows an option that its --help does not list.
  virtual bool nvcc_knows(const std::string& option) = 0;
  /// Whether it compiles an empty CUDA file with these arguments.
  virtual Verdict compiles_empty_file(const HostCompiler& host, const Words& arguments) = 0;
  /// Whether it builds lock-step warps when its PTX is lowered. See toolkits/lowering.hpp.
  virtual bool can_lower_ptx() = 0;
  /// What it says when it cannot preprocess these arguments; empty when it can.
  virtual std::string preprocessing_errors(const Words& arguments) = 0;
};

/// Copies of the CUDA runtime that a compiler or linker could find.
class Runtimes {
 public:
  virtual ~Runtimes() = default;
  /// The CUDA major version of the runtime's headers or libraries in a directory, if it has them.
  virtual std::optional<int> headers_major(const std::string& directory) = 0;
  virtual std::optional<int> runtime_major(const std::string& directory) = 0;
  /// Where the linker looks after the -L directories.
  virtual Words default_library_dirs() = 0;
  /// The name under which `nvcc-shim install --with` fetches a file such as libcublas.so.
  virtual std::optional<std::string_view> package_with(std::string_view file) = 0;
};

struct Facts {
  const Toolkit& toolkit;
  const Policy& policy;
  Files& files;
  Platform& platform;
  Compilers& compilers;
  Trials& trials;
  Runtimes& runtimes;
};

}  // namespace shim
