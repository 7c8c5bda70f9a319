// Files that gcc accepts on its command line and nvcc does not.

#include "nvcc_shim/cmdline/encode.hpp"
#include "nvcc_shim/cmdline/host_flags.hpp"
#include "nvcc_shim/repair/evidence.hpp"
#include "nvcc_shim/repair/rules.hpp"
#include "nvcc_shim/text/path.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

std::string_view suffix_of(std::string_view path) {
  const auto name = base_name(path);
  return name.substr(std::min(name.rfind('.'), name.size()));
}

bool is_versioned_library(std::string_view path) {
  const auto version = after(base_name(path), ".so.");
  return !version.empty() && is_digit(version.front());
}

bool is_header(std::string_view path) {
  return is_one_of(suffix_of(path), {".h", ".hh", ".hpp", ".hxx", ".cuh", ".inl"});
}

/// The value of a host flag is a word of that flag, whatever its suffix.
bool is_flag_value(size_t index, const CommandLine& line) {
  return index > 0 && line[index - 1].id == Id::unknown && host_flag_takes_value(line[index - 1].word);
}

void drop(size_t index, std::string_view why, const CommandLine& line, Changes& changes) {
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
      drop(i, "this step does not link", line, changes);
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
      drop(i, "nvcc does not compile headers", line, changes);
    }
  }
  return changes;
}

Changes rules::versioned_library(const CommandLine& line, const Facts& /*facts*/) {
  Change change{Effect::respelling, "passed versioned libraries to the linker, since nvcc rejects their suffix"};
  for (const size_t i : line.all(Id::odd_input)) {
    const auto argument = is_versioned_library(line[i].word) ? linker_argument(line[i].word) : std::nullopt;
    if (argument) change.replace(i, {*argument});
  }
  return if_any(std::move(change));
}

Changes rules::source_suffix(const CommandLine& line, const Facts& /*facts*/) {
  // -x applies to every input, so it helps only a line with one.
  if (line.has(Id::language) || !line.has(Id::odd_input) || input_count(line) != 1) return {};
  const size_t index = line.all(Id::odd_input).front();
  const auto suffix = suffix_of(line[index].word);
  const bool cuda = lower(suffix) == ".cu";
  if (!cuda && suffix != ".C" && !is_one_of(lower(suffix), {".c++", ".cp", ".cpp", ".cxx", ".cc"})) return {};
  Change change{Effect::respelling, fmt::format("named the language, since nvcc does not know the suffix {}", suffix)};
  return if_any(std::move(change.insert(index, {"-x", cuda ? "cu" : "c++"})));
}

Changes rules::stray_word(const CommandLine& line, const Facts& facts) {
  if (!has_too_many_inputs(line)) return {};
  const auto strays = stray_inputs(line, facts);
  const auto& odd = line.all(Id::odd_input);
  const size_t index = !strays.empty() ? strays.front() : !odd.empty() ? odd.front() : inputs_of(line)[1];
  const auto place = index == 0 ? "" : fmt::format(" (after {})", in_quotes(join(line[index - 1].words(), " ")));
  return {{Effect::hint,
           fmt::format("nvcc takes {}{} for a second input file. Quote the value that it belongs to, or remove it.",
                       in_quotes(line[index].word), place)}};
}

}  // namespace shim
