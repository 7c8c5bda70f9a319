#include <cstddef>
#include <cstdint>

#include "targets.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  shim::fuzz::FUZZ_TARGET({reinterpret_cast<const char*>(data), size});
  return 0;
}
