#include "nvcc_shim/cuda/releases.hpp"

namespace shim {
namespace {

constexpr Release kReleases[] = {
    {{6, 5}, 11, 52, 4},    {{8, 0}, 20, 62, 5},    {{9, 2}, 30, 72, 7},    {{10, 2}, 30, 75, 8},
    {{11, 4}, 35, 87, 10},  {{11, 8}, 35, 90, 11},  {{12, 0}, 50, 90, 12},  {{12, 1}, 50, 90, 12},
    {{12, 2}, 50, 90, 12},  {{12, 3}, 50, 90, 12},  {{12, 4}, 50, 90, 13},  {{12, 5}, 50, 90, 13},
    {{12, 6}, 50, 90, 13},  {{12, 8}, 50, 120, 14}, {{12, 9}, 50, 121, 14}, {{13, 0}, 75, 121, 15},
    {{13, 1}, 75, 121, 15}, {{13, 2}, 75, 121, 15}, {{13, 3}, 75, 121, 15}};

}  // namespace

bool Release::builds_for(Gpu gpu) const {
  return gpu >= oldest_gpu && (gpu <= newest_gpu || in_family(newest_gpu, gpu));
}

std::span<const Release> known_releases() { return kReleases; }

bool agrees_with_glibc(Version release, Version glibc) {
  // glibc 2.41 added cospi and sinpi, and 2.42 added rsqrt, which CUDA had declared differently.
  if (glibc >= Version{2, 42}) return release >= kFirstForEveryGlibc;
  if (glibc >= Version{2, 41}) return release >= Version{13, 0};
  return true;
}

}  // namespace shim
