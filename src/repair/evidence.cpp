#include "nvcc_shim/repair/evidence.hpp"

#include "nvcc_shim/cmdline/host_flags.hpp"

namespace shim {

bool is_stray(const CommandLine& line, size_t index, const Facts& facts) {
  if (index >= line.size() || !line[index].is_input() || line[index].word == "-") return false;
  const bool suspect = line[index].id == Id::odd_input || (is_per_file(phase_of(line)) && input_count(line) > 1);
  return suspect && !facts.files.exists(std::string(line[index].word));
}

std::vector<uint32_t> stray_inputs(const CommandLine& line, const Facts& facts) {
  auto inputs = has_too_many_inputs(line) ? inputs_of(line) : line.all(Id::odd_input);
  std::erase_if(inputs, [&](size_t index) { return !is_stray(line, index, facts); });
  return inputs;
}

bool is_nvcc_only(std::string_view word, const Grammar& grammar) {
  return grammar.find_own(before(word, "=")) != nullptr && !has_trait(word, Trait::shared_with_nvcc);
}

bool is_complete_nvcc_option(std::string_view word, const Grammar& grammar) {
  return is_nvcc_only(word, grammar) && (contains(word, "=") || grammar.find(word)->arity == Arity::none);
}

bool is_path_list(Id id) { return id == Id::include_path || id == Id::system_include || id == Id::library_path; }

std::vector<uint32_t> fatal_unknown_options(const CommandLine& line) {
  const bool discarded = line.has(Id::forward_to_linker) && !forwards(line) && phase_of(line) != Phase::link;
  return discarded ? std::vector<uint32_t>() : line.all(Id::unknown);
}

bool survives_forwarding(std::string_view word, const CommandLine& line) {
  return forwards(line) && (has_trait(word, Trait::shared_with_nvcc) || before(word, "=") == "--include");
}

bool has_bad_value(const Argument& argument) {
  if (argument.option == nullptr || argument.id == Id::arch || argument.id == Id::code) return false;
  if (argument.shape == Argument::Shape::bare || argument.shape == Argument::Shape::missing_value) return false;
  const Option& option = *argument.option;
  if (option.arity == Arity::none) return true;
  if (option.arity != Arity::list) return !option.allows(argument.value);
  return !option.allowed.empty() && !std::ranges::all_of(split(argument.value, ","), [&](auto item) {
    return trim(item, " \t\"").empty() || option.allows(trim(item, " \t\""));
  });
}

std::vector<uint32_t> checked_options(const CommandLine& line) {
  return line.all(
      {Id::language, Id::standard, Id::optimize, Id::threads, Id::werror, Id::other_value, Id::other_switch});
}

}  // namespace shim
