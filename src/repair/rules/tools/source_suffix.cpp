// Suffixes of source files that gcc knows and nvcc does not.

#include "nvcc_shim/repair/rules.hpp"

namespace shim {

Changes rules::source_suffix(const CommandLine& line, const Facts& /*facts*/) {
  // -x applies to every input, so it helps only a line with one.
  if (line.has(Id::language) || !line.has(Id::odd_input) || input_count(line) != 1) return {};
  const size_t index = line.all(Id::odd_input).front();
  // nvcc would hand the name to a shell, which acts on these characters.
  if (contains_any(line[index].word, {"$", "`"})) return {};
  const auto suffix = suffix_of(line[index].word);
  const bool cuda = to_lower_copy(std::string(suffix)) == ".cu";
  if (!cuda && suffix != ".C" &&
      !is_one_of(to_lower_copy(std::string(suffix)), {".c++", ".cp", ".cpp", ".cxx", ".cc"})) {
    return {};
  }
  Change change{Effect::respelling, fmt::format("named the language, since nvcc does not know the suffix {}", suffix)};
  return if_any(std::move(change.insert(index, {"-x", cuda ? "cu" : "c++"})));
}

}  // namespace shim
