#include "nvcc_shim/cmdline/queries.hpp"

#include "nvcc_shim/cmdline/tokenise.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

constexpr std::initializer_list<Id> kInputKinds = {Id::cuda_source, Id::host_source,  Id::device_code,
                                                   Id::object,      Id::library_file, Id::odd_input};

/// Most values are such, and need no tokeniser.
bool is_one_plain_item(std::string_view value) { return is_shell_plain(value) && !contains(value, ","); }

}  // namespace

Phase phase_of(const CommandLine& line) {
  static constexpr std::pair<Id, Phase> phases[] = {{Id::query, Phase::query},
                                                    {Id::preprocess, Phase::preprocess},
                                                    {Id::cuda, Phase::cuda},
                                                    {Id::ptx, Phase::ptx},
                                                    {Id::cubin, Phase::cubin},
                                                    {Id::fatbin, Phase::fatbin},
                                                    {Id::compile, Phase::compile},
                                                    {Id::device_compile, Phase::compile},
                                                    {Id::device_link, Phase::device_link},
                                                    {Id::archive, Phase::archive}};
  for (const auto& [id, phase] : phases) {
    if (line.has(id)) return phase;
  }
  return Phase::link;
}

size_t input_count(const CommandLine& line) {
  size_t count = 0;
  for (const Id kind : kInputKinds) count += line.all(kind).size();
  return count;
}

std::vector<uint32_t> inputs_of(const CommandLine& line) { return line.all(kInputKinds); }

bool has_too_many_inputs(const CommandLine& line) {
  return line.has(Id::output) && is_per_file(phase_of(line)) && input_count(line) > 1;
}

bool compiles_cuda(const CommandLine& line) {
  const Argument* language = line.last(Id::language);
  return language != nullptr ? language->value == "cu" && input_count(line) > 0 : line.has(Id::cuda_source);
}

bool compiles_only_c(const CommandLine& line) {
  if (const Argument* language = line.last(Id::language)) return language->value == "c";
  return line.has(Id::host_source) && !line.has(Id::cuda_source) &&
         std::ranges::all_of(line.all(Id::host_source), [&](size_t i) { return line[i].word.ends_with(".c"); });
}

const Argument* find_option(const CommandLine& line, std::string_view long_name) {
  const Option* option = line.grammar().find(fmt::format("--{}", long_name));
  if (option == nullptr) return nullptr;
  const Argument* found = nullptr;
  for (const size_t i : line.all(option->id)) {
    if (line[i].option == option) found = &line[i];
  }
  return found;
}

Words paths_of(const Argument& argument, const CommandLine& line) {
  if (is_one_plain_item(argument.value)) return {std::string(argument.value)};
  return split_list(argument.value, path_list(line.grammar().brackets_group())).value_or(Words());
}

Words include_dirs_of(const CommandLine& line) {
  Words directories;
  for (const size_t i : line.all(Id::include_path)) append(directories, paths_of(line[i], line));
  return directories;
}

Words host_words_of(const Argument& argument, const CommandLine& line) {
  if (argument.id != Id::xcompiler) return shell_split(argument.word).words;
  if (is_one_plain_item(argument.value)) return {std::string(argument.value)};
  const auto items = split_list(argument.value, text_list(line.grammar().brackets_group()));
  return shell_split(join(items.value_or(Words()), " ")).words;
}

std::vector<uint32_t> host_arguments(const CommandLine& line) {
  return forwards(line) ? line.all({Id::xcompiler, Id::unknown}) : line.all(Id::xcompiler);
}

}  // namespace shim
