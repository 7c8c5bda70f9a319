#include "nvcc_shim/repair/feature_flags.hpp"

#include "nvcc_shim/cmdline/encode.hpp"
#include "nvcc_shim/cmdline/queries.hpp"
#include "nvcc_shim/compat/additions.hpp"
#include "nvcc_shim/repair/host_words.hpp"

namespace shim {
namespace {

Language language_of(const CommandLine& line) {
  if (compiles_cuda(line)) return Language::cuda;
  return compiles_only_c(line) ? Language::c : Language::cxx;
}

void add_compile_flags(const Additions& additions, const CommandLine& line, Change& change) {
  Words directories;
  const Words named = include_dirs_of(line);
  for (const Path& directory : additions.include_dirs) {
    if (!has(named, directory.native())) directories.push_back("-I" + path_value(directory));
  }
  if (!directories.empty()) {
    change.insert(line.has(Id::include_path) ? line.all(Id::include_path).front() : line.front(), directories);
  }

  // nvcc puts the directories that a line gives the host compiler before all of its own.
  const auto names_directory = [&](size_t i) { return contains(join(line[i].words(), " "), "-I"); };
  const auto& for_host = line.all(Id::xcompiler);
  if (const auto first = std::ranges::find_if(for_host, names_directory); first != for_host.end()) {
    for (const Path& directory : additions.include_dirs) {
      change.insert(*first, {host_compiler_argument("-I" + directory.string())});
    }
  }

  Words flags = additions.nvcc_flags;
  for (const auto& header : additions.pre_includes) append(flags, Words{"-include", path_value(header)});
  for (const auto& flag : additions.host_flags) flags.push_back(host_compiler_argument(flag));
  // A host flag must follow the project's own to win over them.
  if (!flags.empty()) change.insert(line.has(Id::xcompiler) ? line.all(Id::xcompiler).back() + 1 : line.front(), flags);
}

void raise_standard(int year, const CommandLine& line, Change& change) {
  const std::string name = fmt::format("c++{}", year);
  const Option* option = line.grammar().find("-std");
  if (year == 0 || compiles_only_c(line) || option == nullptr || !option->allows(name)) return;

  if (!line.has(Id::standard) && year > kUsualDefaultStandard) change.insert(line.front(), {"-std=" + name});
  for (const size_t i : line.all(Id::standard)) {
    if (is_older_standard(line[i].value, year)) change.replace(i, line[i].with_value(name));
  }
  for (const size_t i : line.all(Id::xcompiler)) {
    Words words = host_words_of(line[i], line);
    const auto is_older = [&](const std::string& word) {
      return word.starts_with("-std=") && is_older_standard(word, year);
    };
    if (std::erase_if(words, is_older) == 0) continue;
    std::ranges::transform(words, words.begin(), host_compiler_argument);
    change.replace(i, words);
  }
}

void add_defaults(const Words& options, const CommandLine& line, Change& change) {
  for (const auto& option : options) {
    const auto name = before(option, "=");
    if (line.grammar().find_own(name) != nullptr && find_option(line, name.substr(2)) == nullptr) {
      change.insert(line.front(), {option});
    }
  }
}

}  // namespace

Features features_of_line(const CommandLine& line, const Facts& facts) {
  if (facts.policy.features.entries.empty()) return facts.policy.features;
  Paths sources;
  for (const size_t i : line.all({Id::cuda_source, Id::host_source, Id::odd_input})) sources.emplace_back(line[i].word);
  if (phase_of(line) == Phase::link) {
    sources.emplace_back(line.has(Id::output) ? line.last(Id::output)->value : "a.out");
  }
  return facts.policy.features.for_files(sources);
}

bool compiles_source(const CommandLine& line) {
  return compiles_cuda(line) || line.has(Id::host_source) || (line.has(Id::language) && input_count(line) > 0);
}

void add_feature_flags(const Features& features, const CommandLine& line, const Facts& facts, Change& change) {
  const Additions additions = additions_for(features, language_of(line), facts.toolkit);
  add_compile_flags(additions, line, change);
  add_defaults(additions.nvcc_defaults, line, change);
  if (!additions.dialect.empty() && !line.has(Id::standard) && !compiles_only_c(line)) {
    change.insert(line.front(), {"-std=c++" + additions.dialect});
  }
  raise_standard(additions.oldest_standard, line, change);
}

}  // namespace shim
