// What a project and its command show of Python and PyTorch.
#include "nvcc_shim/inspect/source_text.hpp"
#include "nvcc_shim/mend/project.hpp"

namespace shim {
namespace {

bool imports_torch(const Path& script) {
  const std::string text = read_text(script);
  return std::ranges::any_of(split(text, "\n"), [](std::string_view line) {
    return starts_with_any(trim(line), {"import ", "from "}) && !find_identifier(line, "torch").empty();
  });
}

}  // namespace

bool Project::runs(std::string_view program) const {
  return std::ranges::any_of(words_,
                             [&](const std::string& word) { return trim(base_name(word), "0123456789.") == program; });
}

bool Project::runs_python() const {
  return runs("uv") || std::ranges::any_of(words_, [](const std::string& word) {
           return starts_with_any(base_name(word), {"python", "pip", "pytest", "torchrun"});
         });
}

Paths Project::top_files(std::string_view name) const {
  Paths files{directory() / name};
  for (const auto& word : runs_python() ? words_ : Words()) {
    if (directory_exists(directory() / word)) files.push_back(directory() / word / name);
  }
  return files;
}

bool Project::builds_with_pytorch() const {
  const auto finds_torch = [](const Path& file) { return contains(read_text(file), "find_package(Torch"); };
  return std::ranges::any_of(top_files("setup.py"), imports_torch) ||
         std::ranges::any_of(top_files("CMakeLists.txt"), finds_torch);
}

bool Project::uses_pytorch() const {
  const auto names_torch = [](const std::string& word) {
    return contains(word, "torch/include") || (word.ends_with(".py") && imports_torch(word));
  };
  return std::ranges::any_of(words_, names_torch) || builds_with_pytorch();
}

bool Project::imports_what_it_compiles() const {
  constexpr size_t kMaxScripts = 2000;
  Paths scripts = files_ending_in({".py"});
  scripts.resize(std::min(scripts.size(), kMaxScripts));
  return std::ranges::any_of(scripts, [](const Path& script) {
    const std::string text = read_text(script);
    return contains(text, "cpp_extension") && contains(text, "load(") && contains(text, "import_module(");
  });
}

}  // namespace shim
