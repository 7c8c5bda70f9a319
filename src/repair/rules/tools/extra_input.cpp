// Files that gcc ignores on its command line and nvcc rejects.

#include "nvcc_shim/cmdline/host_flags.hpp"
#include "nvcc_shim/repair/rules.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

bool is_header(std::string_view path) {
  return is_one_of(suffix_of(path), {".h", ".hh", ".hpp", ".hxx", ".cuh", ".inl"});
}

/// The value of a host flag is a word of that flag, whatever its suffix.
bool is_flag_value(size_t index, const CommandLine& line) {
  return index > 0 && line[index - 1].id == Id::unknown && has_trait(line[index - 1].word, Trait::host_value_follows);
}

void drop_input(size_t index, std::string_view why, const CommandLine& line, Changes& changes) {
  propose(changes, Effect::alteration, fmt::format("dropped {}: {}", in_quotes(line[index].word), why)).remove(index);
}

/// With one source and -o, gcc ignores files that only a link would use.
void drop_beside_single_source(const CommandLine& line, const Facts& facts, Changes& changes) {
  const auto sources = line.all({Id::cuda_source, Id::host_source});
  const auto same_as_first = [&](size_t i) { return line[i].word == line[sources.front()].word; };
  if (sources.empty() || !std::ranges::all_of(sources, same_as_first)) return;
  for (const size_t i : inputs_of(line)) {
    const auto word = line[i].word;
    const bool for_link = line[i].id == Id::object || line[i].id == Id::library_file || is_versioned_library(word);
    if (i != sources.front() && same_as_first(i)) {
      propose(changes, Effect::respelling, fmt::format("{} was named twice", in_quotes(word))).remove(i);
    } else if (for_link && !is_flag_value(i, line) && facts.files.exists(std::string(word))) {
      drop_input(i, "this step does not link", line, changes);
    }
  }
}

}  // namespace

Changes rules::extra_input(const CommandLine& line, const Facts& facts) {
  Changes changes;
  if (has_too_many_inputs(line)) drop_beside_single_source(line, facts, changes);
  const bool others = input_count(line) > line.all(Id::odd_input).size();
  if (!others || (line.has(Id::language) && !has_too_many_inputs(line))) return changes;
  for (const size_t i : line.all(Id::odd_input)) {
    // A makefile's $^ lists headers too.
    if (is_header(line[i].word) && !is_flag_value(i, line) && facts.files.exists(std::string(line[i].word))) {
      drop_input(i, "nvcc does not compile headers", line, changes);
    }
  }
  return changes;
}

}  // namespace shim
