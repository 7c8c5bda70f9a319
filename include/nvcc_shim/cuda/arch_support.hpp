#pragma once

#include "nvcc_shim/cuda/gpu.hpp"

namespace shim {

/// The architectures that one toolkit accepts.
class ArchSupport {
 public:
  ArchSupport() = default;
  /// `names` are the values that its --help allows for -arch and -code.
  ArchSupport(const std::vector<std::string_view>& names, Version release);

  bool empty() const { return plain_.empty(); }
  bool knows(Arch arch) const;
  bool accepts(const Target& target) const;

  /// Plain architecture numbers, ascending.
  const std::vector<int>& numbers() const { return plain_; }
  Arch lowest() const { return {plain_.front()}; }

  /// The highest plain desktop architecture not above `number`, or else the lowest.
  Arch at_most(int number) const;

  /// `arch` under the name that this toolkit has for the chip.
  Arch own_name(Arch arch) const;

  /// The architecture whose machine code suits `gpu` best, if the GPU can load any.
  std::optional<Arch> machine_code_for(Gpu gpu) const;

  /// What `-arch=all` and `-arch=all-major` build.
  Targets all(bool major_only) const;

 private:
  std::vector<Arch> archs_;
  std::vector<int> plain_;
  Version release_;
};

}  // namespace shim
