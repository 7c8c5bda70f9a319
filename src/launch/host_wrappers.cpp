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

/// Returns the directory that holds a script for each of `compilers`.
Path write_wrappers(const CompilerPaths& compilers, const Installation& installation) {
  const Path shim = installation.prefix / "bin/nvcc-shim";
  std::string identity = shim;
  for (const auto& [name, compiler] : compilers) identity += "\n" + compiler.string();
  Path directory = Path(data_directory()) / kHostWrappersFolder / stable_hash(identity).substr(0, 10);

  for (const auto& [name, compiler] : compilers) {
    const std::string script =
        fmt::format("#!/bin/sh\nexec {} {} {} \"$@\"\n", shell_quote(shim), kHostCallWord, shell_quote(compiler));
    const auto present = read_file(directory / name, script.size() + 1);
    if (present && present->text == script) continue;
    if (make_directories(directory, 0755) && replace_file(directory / name, script, 0755)) continue;
    throw Error(fmt::format("cannot write {}: {}\nhelp: set XDG_DATA_HOME to a writable directory",
                            in_quotes(directory / name), last_system_error()));
  }
  return directory;
}

/// CC or CXX with a script in place of a compiler that it names by its path. One that it names plainly is on PATH.
std::optional<std::string> wrapped_command(std::string_view command, const Installation& installation) {
  Words words = is_program(command) ? Words{std::string(command)} : shell_split(command).words;
  for (auto& word : words) {
    const Path compiler = absolute_path(word);
    const bool is_named_by_path = contains(word, "/") && is_compiler_name(base_name(word)) && is_program(compiler);
    if (!is_named_by_path || is_host_wrapper_directory(compiler.parent_path())) continue;
    word = write_wrappers({{compiler.filename(), compiler}}, installation) / compiler.filename();
    return words.size() == 1 ? word : shell_join(words);
  }
  return std::nullopt;
}

}  // namespace

Variables host_wrapper_variables(const Installation& installation) {
  Variables variables{{"PATH", fmt::format("{}:{}", write_wrappers(compilers_on_path(), installation), env("PATH"))}};
  for (const char* name : {"CC", "CXX"}) {
    if (const auto command = wrapped_command(env(name), installation)) variables.push_back({name, command});
  }
  return variables;
}

}  // namespace shim
