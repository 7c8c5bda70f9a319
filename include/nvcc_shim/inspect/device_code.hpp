// The code for GPUs in a file, in each of the forms that nvcc writes.
#pragma once

#include "nvcc_shim/cuda/gpu.hpp"
#include "nvcc_shim/inspect/elf.hpp"

namespace shim {

struct DeviceCode {
  /// Machine code and PTX, with their `a` and `f` suffixes. Machine code does not say which source it was made for.
  Targets targets{};
  /// The oldest CUDA whose driver compiles the PTX, if there is any.
  std::optional<Version> ptx_release{};

  void add(const DeviceCode& other);
  /// Whether `gpu` runs it under `driver`, which may be unknown.
  bool serves(Gpu gpu, std::optional<Version> driver) const;
};

inline constexpr std::string_view kFatbinStart("\x50\xED\x55\xBA\x01\x00\x10\x00", 8);

/// `bytes` is a .fatbin file, or a section that holds any number of them.
DeviceCode read_fatbins(std::string_view bytes);
DeviceCode read_cubin(const Elf& cubin);
/// Empty if `text` is not PTX.
DeviceCode read_ptx(std::string_view text);

}  // namespace shim
