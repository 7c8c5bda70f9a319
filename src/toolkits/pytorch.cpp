#include "nvcc_shim/toolkits/pytorch.hpp"

#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/os/process.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

/// Prints where the package is, without running any of it.
constexpr const char* kLocateTorch =
    "import importlib.util as u; s = u.find_spec('torch'); print('torch:', s.submodule_search_locations[0] if s else "
    "'')";

/// uv takes the active environment, or else the nearest .venv, which need not be activated.
std::optional<Path> python_of_uv(const Words& words) {
  for (size_t i = 0; i + 1 < words.size(); ++i) {
    if (!is_one_of(words[i], {"--python", "-p"})) continue;
    if (auto named = find_program(words[i + 1] + "/bin/python")) return named;
    if (auto named = find_program(words[i + 1])) return named;
  }
  if (has(words, "--system")) return std::nullopt;
  if (!env("VIRTUAL_ENV").empty()) return find_program(fmt::format("{}/bin/python", env("VIRTUAL_ENV")));
  for (Path directory = real_path("."); directory.has_relative_path(); directory = directory.parent_path()) {
    if (const Path python = directory / ".venv/bin/python"; is_program(python)) return python;
  }
  return std::nullopt;
}

/// pip is a script whose first line names its interpreter. pyenv's is a shell script, with a python beside it.
std::optional<Path> python_of_pip(const Path& pip) {
  const std::string first_line(trim(before(read_text(pip, 512), "\n")));
  if (first_line.starts_with("#!/") && base_name(first_line).starts_with("python")) {
    if (auto python = find_program(first_line.substr(2))) return python;
  }
  return find_program((directory_of(pip) / "python3").native());
}

/// A path of a shell script, with the ~ or the variable at its start filled in.
std::string with_start_expanded(const std::string& word) {
  if (!starts_with_any(word, {"~/", "$"}) || !contains(word, "/")) return word;
  const std::string variable(word.starts_with('~') ? "HOME" : trim(before(word, "/"), "${}"));
  return fmt::format("{}/{}", env(variable.c_str()), after(word, "/"));
}

std::optional<Path> python_for(const Words& command) {
  const Words words = words_of_command(command);
  for (const auto& word : words) {
    const auto name = base_name(word);
    if (!starts_with_any(name, {"python", "pip"}) && !is_one_of(name, {"uv", "activate"})) continue;
    const Path path = with_start_expanded(word);
    std::optional<Path> python = find_program((name == "activate" ? directory_of(path) / "python" : path).native());
    if (python && name == "uv") python = python_of_uv(words);
    if (python && name.starts_with("pip")) python = python_of_pip(*python);
    if (python) return python;
  }
  if (auto python = find_program("python3")) return python;
  return find_program("python");
}

/// The version in a line of torch/version.py such as `cuda: Optional[str] = '12.8'`.
std::optional<Version> version_named(std::string_view name, std::string_view text) {
  for (const auto line : split(text, "\n")) {
    if (trim(before(before(line, "="), ":")) == name) return parse_version(trim(after(line, "="), " '\""));
  }
  return std::nullopt;
}

}  // namespace

Words words_of_command(const Words& command) {
  Words words;
  for (size_t i = 0; i < command.size(); ++i) {
    const bool is_script =
        i >= 2 && command[i - 2].ends_with("sh") && command[i - 1].starts_with('-') && command[i - 1].ends_with('c');
    append(words, is_script ? shell_split(command[i], " \t\n;&|").words : Words{command[i]});
  }
  return words;
}

Targets targets_of_pytorch(const PyTorch& pytorch) {
  // The library holds the list as one string, such as "sm_75 sm_80 compute_80".
  constexpr size_t kLongestList = 256;
  std::string window;
  Targets longest;
  read_in_pieces(pytorch.site_packages / "torch/lib/libtorch_python.so", [&](std::string_view piece) {
    window = window.substr(window.size() - std::min(window.size(), kLongestList)).append(piece);
    for (size_t at = window.find("sm_"); at != std::string::npos; at = window.find("sm_", at + 1)) {
      Targets list;
      for (const auto name : split(window.c_str() + at, " ")) {
        const auto code = parse_code(name);
        if (!code) break;
        list.push_back({code->arch, *code});
      }
      if (list.size() > longest.size()) longest = list;
    }
  });
  return longest;
}

std::optional<PyTorch> pytorch_in(const Path& site_packages) {
  const std::string text = read_text(site_packages / "torch/version.py");
  if (text.empty()) return std::nullopt;
  return PyTorch{site_packages, version_named("__version__", text).value_or(Version()), version_named("cuda", text)};
}

std::optional<PyTorch> find_pytorch(const Words& command) {
  const auto python = python_for(command);
  if (!python) return std::nullopt;
  // pyenv chooses by the working directory, which must not also be searched: a project may have a folder called torch.
  const std::string script = fmt::format("import sys; sys.path = [p for p in sys.path if p]; {}", kLocateTorch);
  const Outcome outcome = capture({{*python, "-c", script}});
  const Path package = before(after(outcome.output, "torch: "), "\n");
  return package.empty() ? std::nullopt : pytorch_in(package.parent_path());
}

}  // namespace shim
