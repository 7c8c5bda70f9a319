// Flags of Microsoft's compiler, which gcc and nvcc take for files.

#include "nvcc_shim/cmdline/host_flags.hpp"
#include "nvcc_shim/repair/host_words.hpp"
#include "nvcc_shim/repair/rules.hpp"

namespace shim {

Changes rules::msvc_flag(const CommandLine& line, const Facts& facts) {
  Change change{Effect::alteration, "dropped flags of Microsoft's compiler, which would be taken for files"};
  const auto unfit = [&](const std::string& word) { return has_trait(word, Trait::msvc) && !facts.files.exists(word); };
  remove_host_words(line, "/", unfit, change);
  for (const size_t i : line.all(Id::odd_input)) {
    const bool is_value = i > 0 && ends_with_open_host_flag(line[i - 1], line);
    if (!is_value && unfit(std::string(line[i].word))) change.remove(i);
  }
  return if_any(std::move(change));
}

}  // namespace shim
