#pragma once

#include <map>

#include "nvcc_shim/text/strings.hpp"

namespace shim {

/// Known failures of CUDA builds and programs.
enum class Symptom : char {
  bypassed_shim,
  texture_references,
  old_shuffles,
  removed_function,
  removed_field,
  removed_status,
  multi_device_launch,
  removed_library_name,
  no_nvcc,
  gcc_11_bug,
  cxx_runtime,
  old_standard,
  moved_headers,
  template_stub,
  missing_library,
  no_lto_library,
  mixed_runtimes,
  no_kernel_image,
  unsupported_ptx,
  old_driver,
  host_compiler,
  new_glibc,
  torch_mismatch,
  torch_no_gpu,
  cmake_no_gpu,
  shim_error
};

/// Finds symptoms in a build's output, which it is fed piece by piece. Its memory does not grow with the output.
class LogScan {
 public:
  void feed(std::string_view piece);
  void finish();

  /// The first line that showed each symptom.
  const std::map<Symptom, std::string>& symptoms() const { return symptoms_; }

  /// The root of a real toolkit whose nvcc the log shows being called, if any.
  const std::string& called_root() const { return called_root_; }

  /// The root of a real toolkit whose headers the log shows on an include path, if any.
  const std::string& included_root() const { return included_root_; }

 private:
  void scan(std::string_view lines);

  std::string unfinished_line_;
  std::map<Symptom, std::string> symptoms_;
  std::string called_root_;
  std::string included_root_;
};

}  // namespace shim
