#include "nvcc_shim/repair/host_choice.hpp"

#include "nvcc_shim/cuda/releases.hpp"
#include "nvcc_shim/text/path.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {

HostCommand read_host_command(const std::string& text, const Facts& facts) {
  if (is_launcher_name(base_name(text)) && !has_blank(text)) return {"gcc", {}};
  if (is_shell_plain(text) || facts.files.exists(text)) return {text, {}};
  Words words = shell_split(text, kBlanks).words;
  if (words.size() == 1 && !facts.files.exists(words.front())) words = shell_split(words.front(), kBlanks).words;
  const auto program = std::ranges::find_if_not(words, [](const std::string& word) {
    return is_launcher_name(base_name(word)) || (contains(word, "=") && !word.starts_with('/'));
  });
  if (program == words.end()) return {text, {}};
  return {*program, Words(program + 1, words.end())};
}

std::string own_host_choice(const CommandLine& line, const Facts& facts) {
  if (const Argument* ccbin = line.last(Id::ccbin)) return std::string(ccbin->value);
  const bool from_variable = facts.toolkit.version >= kFirstToReadNvccCcbin && !facts.policy.nvcc_ccbin.empty();
  return from_variable ? facts.policy.nvcc_ccbin : "gcc";
}

HostCompiler compiler_for(const std::string& ccbin, const Facts& facts) {
  return facts.compilers.host_compiler(facts.files.is_directory(ccbin) ? fmt::format("{}/gcc", ccbin) : ccbin);
}

std::optional<std::string> cxx_driver_for(std::string_view path) {
  static constexpr std::pair<std::string_view, std::string_view> drivers[] = {
      {"gcc", "g++"}, {"cc", "c++"}, {"clang", "clang++"}};
  const auto name = base_name(path);
  for (const auto part : split(name, "-")) {
    for (const auto& [c_driver, cxx_driver] : drivers) {
      if (part != c_driver) continue;
      const auto start = static_cast<size_t>(part.data() - path.data());
      return fmt::format("{}{}{}", path.substr(0, start), cxx_driver, path.substr(start + part.size()));
    }
  }
  return std::nullopt;
}

}  // namespace shim
