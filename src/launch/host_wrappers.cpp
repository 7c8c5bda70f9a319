#include "nvcc_shim/launch/host_wrappers.hpp"

#include <map>

#include "nvcc_shim/driver/host_call.hpp"
#include "nvcc_shim/driver/nesting.hpp"
#include "nvcc_shim/os/data_files.hpp"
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

/// The directory of a script that runs the program `name` with `flag`, if there is such a program.
Paths always_with_flag(const std::string& name, const std::string& flag) {
  const auto program = find_program(name);
  if (!program) return {};
  if (is_host_wrapper_directory(program->parent_path())) return {program->parent_path()};
  return {write_scripts({{name, {*program, flag}}})};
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
  const Path folder = Path(kHostWrappersFolder) / stable_hash(identity).substr(0, 10);
  for (const auto& [name, words] : scripts) {
    write_data_file(folder / name, fmt::format("#!/bin/sh\nexec {} \"$@\"\n", shell_join(words)), 0755);
  }
  return data_directory() / folder;
}

Variables host_wrapper_variables(const Context& context) {
  Paths first{write_wrappers(compilers_on_path(), context)};
  const Features features = context.policy().features;
  if (features.has("existing-directories")) append(first, always_with_flag("mkdir", "-p"));
  if (features.has("absent-files")) append(first, always_with_flag("rm", "-f"));
  Variables variables{
      with_first("PATH", first, is_host_wrapper_directory),
      with_first("COMPILER_PATH", {write_step_wrappers(context.installation())}, is_host_wrapper_directory)};
  for (const char* name : {"CC", "CXX"}) {
    if (const auto command = wrapped_command(env(name), context)) variables.push_back({name, command});
  }
  return variables;
}

}  // namespace shim
