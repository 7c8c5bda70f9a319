// Arguments that an empty variable or a broken line continuation left behind.

#include "nvcc_shim/repair/recovered_words.hpp"
#include "nvcc_shim/repair/rules.hpp"

namespace shim {

Changes rules::empty_argument(const CommandLine& line, const Facts& /*facts*/) {
  Change change{Effect::respelling, "removed empty arguments, which nvcc takes for files"};
  for (const size_t i : line.all(Id::odd_input)) {
    if (trim(unwrapped(line[i].word), "\\").empty()) change.remove(i);
  }
  return if_any(std::move(change));
}

}  // namespace shim
