#include "nvcc_shim/launch/host_wrappers.hpp"

#include <map>

#include "nvcc_shim/driver/host_call.hpp"
#include "nvcc_shim/driver/nesting.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/text/error.hpp"
#include "nvcc_shim/text/shell.hpp"
#include "nvcc_shim/views/views.hpp"

namespace shim {
namespace {

/// The real compiler by its name.
using CompilerPaths = std::map<std::string, Path>;

/// Such as g++, gcc-12 or x86_64-linux-gnu-gcc, but not gcc-ar.
bool is_compiler_name(std::string_view name) {
  auto parts = split(name, "-");
  if (parts.size() > 1 && is_digit(parts.back().front())) parts.pop_back();
  return !parts.empty() && is_one_of(parts.back(), {"gcc", "g++", "cc", "c++", "clang", "clang++"});
}

CompilerPaths compilers_on_path() {
  CompilerPaths compilers;
  for (const Path directory : search_path()) {
    if (is_host_wrapper_directory(directory)) continue;
    for (const auto& name : names_in(directory)) {
      if (is_compiler_name(name) && is_program(directory / name)) {
        compilers.try_emplace(name, absolute_path(directory / name));
      }
    }
  }
  return compilers;
}

Path write_wrappers(const CompilerPaths& compilers, const Context& context) {
  std::map<std::string, Words> scripts;
  const Path& view = context.project_view();
  for (const auto& [name, compiler] : compilers) {
    scripts[name] = {context.installation().prefix / "bin/nvcc-shim"};
    append(scripts[name],
           view.empty() ? Words{std::string(kHostCallWord)} : Words{std::string(kProjectCallWord), view});
    scripts[name].push_back(compiler);
  }
  return write_scripts(scripts);
}

/// gcc looks for these on COMPILER_PATH, also when the project calls it by its path.
Path write_step_wrappers(const Installation& installation) {
  std::map<std::string, Words> scripts;
  for (const char* name : {"cc1", "cc1plus", "as", "collect2"}) {
    scripts[name] = {installation.prefix / "bin/nvcc-shim", std::string(kStepCallWord), name};
  }
  return write_scripts(scripts);
}

/// A list of directories that has `first` in place of any earlier wrappers.
Variable with_first(const char* name, const Paths& first) {
  Words entries = entries_of_list(env(name));
  std::erase_if(entries, is_host_wrapper_directory);
  entries.insert(entries.begin(), first.begin(), first.end());
  return {name, list_of_entries(entries)};
}

/// CC or CXX with a script in place of a compiler that it names by its path. One that it names plainly is on PATH.
std::optional<std::string> wrapped_command(std::string_view command, const Context& context) {
  Words words = is_program(command) ? Words{std::string(command)} : shell_split(command).words;
  for (auto& word : words) {
    const Path compiler = absolute_path(word);
    const bool is_named_by_path = contains(word, "/") && is_compiler_name(base_name(word)) && is_program(compiler);
    if (!is_named_by_path || is_host_wrapper_directory(compiler.parent_path())) continue;
    word = write_wrappers({{compiler.filename(), compiler}}, context) / compiler.filename();
    return words.size() == 1 ? word : shell_join(words);
  }
  return std::nullopt;
}

}  // namespace

Path write_scripts(const std::map<std::string, Words>& scripts) {
  std::string identity;
  for (const auto& [name, words] : scripts) identity += fmt::format("{} {}\n", name, shell_join(words));
  Path directory = Path(data_directory()) / kHostWrappersFolder / stable_hash(identity).substr(0, 10);

  for (const auto& [name, words] : scripts) {
    const std::string script = fmt::format("#!/bin/sh\nexec {} \"$@\"\n", shell_join(words));
    const auto present = read_file(directory / name, script.size() + 1);
    if (present && present->text == script) continue;
    if (make_directories(directory, 0755) && replace_file(directory / name, script, 0755)) continue;
    throw Error(fmt::format("cannot write {}: {}\nhelp: set XDG_DATA_HOME to a writable directory",
                            in_quotes(directory / name), last_system_error()));
  }
  return directory;
}

Variables host_wrapper_variables(const Context& context) {
  Paths first{write_wrappers(compilers_on_path(), context)};
  const auto mkdir = find_program("mkdir");
  if (mkdir && context.policy().features.has("existing-directories")) {
    first.push_back(is_host_wrapper_directory(mkdir->parent_path()) ? mkdir->parent_path()
                                                                    : write_scripts({{"mkdir", {*mkdir, "-p"}}}));
  }
  Variables variables{with_first("PATH", first),
                      with_first("COMPILER_PATH", {write_step_wrappers(context.installation())})};
  for (const char* name : {"CC", "CXX"}) {
    if (const auto command = wrapped_command(env(name), context)) variables.push_back({name, command});
  }
  return variables;
}

}  // namespace shim
