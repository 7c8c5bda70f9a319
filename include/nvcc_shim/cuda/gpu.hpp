#pragma once

#include "nvcc_shim/cuda/arch.hpp"
#include "nvcc_shim/cuda/version.hpp"

namespace shim {

/// A compute capability times ten: 86 is 8.6.
using Gpu = int;
using Gpus = std::vector<Gpu>;

/// The GPUs that a build is for, and their driver. Either may be unknown.
struct Hardware {
  Gpus gpus;
  std::optional<Version> driver;

  /// A driver compiles only PTX from toolkits that are no newer than itself.
  bool compiles_ptx_of(Version toolkit) const { return !driver || *driver >= toolkit; }
  /// A driver runs no program from a later major version.
  bool runs_programs_of(Version toolkit) const { return !driver || driver->major >= toolkit.major; }
};

/// Embedded chips load no other GPU's machine code, and no other GPU loads theirs.
bool is_embedded(int number);

/// The other number of a chip that was renamed, or `number` itself.
int other_name(int number);
bool same_chip(int a, int b);

/// Whether `f` code for `head` covers `member`.
bool in_family(int head, int member);

/// Whether `gpu` runs `target`. LTO code counts as served, since the device link compiles it.
bool loads(Gpu gpu, const Target& target, bool ptx_usable = true);
bool serves(const Targets& targets, Gpu gpu, bool ptx_usable = true);

/// Every GPU that has shipped, for naming those that a repair leaves out.
const Gpus& known_gpus();

/// The last release that builds for `gpu`, if support for it has ended.
std::optional<Version> last_release_for(Gpu gpu);

/// The releases that build for `gpu`, as "CUDA 11.8 or older", given that `current` does not.
std::string releases_for(Gpu gpu, Version current);

std::string gpu_name(Gpu gpu);
std::string gpu_names(const Gpus& gpus, std::string_view separator = ", ");

}  // namespace shim
