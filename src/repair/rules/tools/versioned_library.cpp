// Libraries named like libfoo.so.1, whose suffix nvcc rejects.

#include "nvcc_shim/repair/link_order.hpp"
#include "nvcc_shim/repair/rules.hpp"

namespace shim {

Changes rules::versioned_library(const CommandLine& line, const Facts& /*facts*/) {
  std::vector<LinkerWords> libraries;
  for (const size_t i : line.all(Id::odd_input)) {
    if (is_versioned_library(line[i].word)) libraries.push_back({i, line[i].words()});
  }
  if (libraries.empty()) return {};
  Change change{Effect::respelling, "passed versioned libraries to the linker, since nvcc rejects their suffix"};
  send_to_linker(libraries, line, change);
  return {change};
}

}  // namespace shim
