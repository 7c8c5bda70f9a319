// Names the word behind nvcc's "A single input file is required", which nvcc does not.

#include "nvcc_shim/repair/evidence.hpp"
#include "nvcc_shim/repair/rules.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

/// The input that is least likely to have been meant as one.
size_t likeliest_stray(const CommandLine& line, const Facts& facts) {
  const auto strays = stray_inputs(line, facts);
  if (!strays.empty()) return strays.front();
  if (line.has(Id::odd_input)) return line.all(Id::odd_input).front();
  return inputs_of(line)[1];
}

}  // namespace

Changes rules::stray_word(const CommandLine& line, const Facts& facts) {
  if (!has_too_many_inputs(line)) return {};
  const size_t index = likeliest_stray(line, facts);
  const auto place = index == 0 ? "" : fmt::format(" (after {})", in_quotes(join(line[index - 1].words(), " ")));
  return {
      {Effect::hint,
       fmt::format("nvcc takes {}{} for a second input file\nhelp: quote the value that it belongs to, or remove it",
                   in_quotes(line[index].word), place)}};
}

}  // namespace shim
