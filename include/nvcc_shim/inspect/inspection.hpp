// Whether the binaries at a path would run on a GPU, and if not, why. Nothing of them is run.
#pragma once

#include "nvcc_shim/inspect/binary.hpp"

namespace shim {

struct InspectedFile {
  /// Its path, which for a member of a wheel goes on below the wheel's.
  std::string name;
  Binary::Kind kind = Binary::Kind::object;
  DeviceCode code{};
  std::optional<int> runtime_major{};
  Words missing_libraries{};
  /// Why it would not run, as sentences without a subject, such as "has no code for GPU 9.0".
  Words faults{};

  /// The known GPUs that its machine code serves, and the further ones that its PTX does.
  Gpus gpus_by_machine_code() const;
  Gpus gpus_by_ptx() const;
};

/// The binaries at `path` that have device code, use the CUDA runtime or have a fault. `path` is a binary, with the
/// libraries that it loads, or a folder or a wheel. Throws Error.
std::vector<InspectedFile> inspect_path(const Path& path, const Hardware& hardware);

}  // namespace shim
