#include "nvcc_shim/driver/host_call.hpp"

#include "nvcc_shim/driver/context.hpp"
#include "nvcc_shim/driver/nesting.hpp"
#include "nvcc_shim/driver/nvcc_main.hpp"
#include "nvcc_shim/os/exec.hpp"
#include "nvcc_shim/os/files.hpp"

namespace shim {

std::optional<Language> language_of_host_line(std::string_view program, const Words& arguments) {
  std::optional<Language> language;
  for (size_t i = 0; i < arguments.size(); ++i) {
    const std::string& word = arguments[i];
    if (word.starts_with("-x")) {
      const std::string name = word == "-x" && i + 1 < arguments.size() ? arguments[i + 1] : word.substr(2);
      if (is_one_of(name, {"c", "c-header"})) return Language::c;
      if (is_one_of(name, {"c++", "c++-header"})) return Language::cxx;
      if (name != "none") return std::nullopt;
    }
    if (word.starts_with('-')) continue;
    const std::string suffix = Path(word).extension();
    if (is_one_of(suffix, {".cpp", ".cc", ".cxx", ".c++", ".cp", ".C", ".CPP"})) return Language::cxx;
    // g++ compiles a .c file as C++.
    if (suffix == ".c") language = contains(base_name(program), "++") ? Language::cxx : Language::c;
  }
  return language;
}

Words with_additions(const Words& arguments, const Additions& additions, Language language) {
  Words words;
  for (const Path& directory : additions.include_dirs) words.push_back(fmt::format("-I{}", directory));
  const int year = language == Language::c ? 0 : additions.oldest_standard;
  // It comes first, so that a newer standard of the project's own wins.
  if (year > kUsualDefaultStandard) words.push_back(fmt::format("-std=gnu++{}", year));
  for (const auto& word : arguments) {
    const bool is_too_old = starts_with_any(word, {"-std=", "--std="}) && is_older_standard(word, year);
    words.push_back(is_too_old ? fmt::format("{}++{}", before(word, "++"), year) : word);
  }
  for (const auto& header : additions.pre_includes) append(words, Words{"-include", header});
  append(words, additions.host_flags);
  return words;
}

int host_main(Words command) {
  // Below nvcc or another wrapper, the line has its additions already.
  const bool is_outermost = enter_nested_call() == 0;
  const Words arguments(command.begin() + 1, command.end());
  const auto language = language_of_host_line(command.front(), arguments);
  if (is_outermost && language && !env("NVCC_SHIM_COMPAT").empty()) {
    const Context context(installation_of(executable_path()));
    const Features features = context.policy().features;
    const Additions additions = additions_for(features, *language, context.toolkit_for_call().toolkit);
    command.resize(1);
    append(command, with_additions(arguments, additions, *language));
  }
  return fail_to_run(command.front(), exec(command));
}

}  // namespace shim
