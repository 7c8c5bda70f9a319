#include <doctest/doctest.h>

#include "../fuzz/targets.hpp"
#include "nvcc_shim/os/files.hpp"

namespace shim::test {

TEST_CASE("the fuzzers' seeds and findings") {
  const std::pair<std::string_view, void (*)(std::string_view)> targets[] = {
      {"tokenisers", fuzz::tokenisers}, {"architectures", fuzz::architectures}, {"settings", fuzz::settings},
      {"cache", fuzz::cache},           {"binaries", fuzz::binaries},           {"lines", fuzz::lines}};
  for (const auto& target : targets) {
    const Words inputs = glob(fmt::format("{}/fuzz/inputs/{}/*", escape_pattern(TEST_DATA), target.first));
    CHECK_FALSE(inputs.empty());
    for (const auto& path : inputs) {
      INFO(path);
      CHECK_NOTHROW(target.second(read_file(path, 1 << 20).value_or(FileContent()).text));
    }
  }
}

}  // namespace shim::test
