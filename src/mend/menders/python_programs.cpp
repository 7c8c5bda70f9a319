// What goes wrong in Python itself, around an extension that builds.
#include "nvcc_shim/mend/menders.hpp"
#include "nvcc_shim/mend/remedies.hpp"

namespace shim {
namespace {

/// The text between the first two apostrophes after `words`.
std::string quoted_after(std::string_view line, std::string_view words) {
  return std::string(before(after(after(line, words), "'"), "'"));
}

/// Whether load() has left a module of this name, in PyTorch's cache or beside its build.ninja in the project.
bool was_compiled_by_load(const std::string& name, const Project& project) {
  std::string cache = escape_pattern(env("TORCH_EXTENSIONS_DIR"));
  if (cache.empty()) {
    const Path own_cache = xdg_directory("XDG_CACHE_HOME", ".cache");
    cache = escape_pattern(own_cache.parent_path().native()) + "/torch_extensions{,/*}";
  }
  if (!glob(fmt::format("{0}/{1}{{,/*}}/{1}.so", cache, escape_pattern(name))).empty()) return true;
  return std::ranges::any_of(project.files_ending_in({"/" + name + ".so"}),
                             [](const Path& module) { return path_exists(module.parent_path() / "build.ninja"); });
}

Options load_by_name(const Situation& situation, Clues& clues) {
  clues.front().name = quoted_after(clues.front().line, "No module named");
  if (!was_compiled_by_load(clues.front().name, situation.project)) return {};
  return {{Remedy::add_feature("torch-load")}};
}

Options import_torch_first(const Situation& situation, Clues& /*clues*/) {
  if (situation.tool != nullptr) return {};
  return {{Remedy::by_hand("Put `import torch` before the import of the extension.")}};
}

Options older_numpy(const Situation& /*situation*/, Clues& clues) {
  const std::string& line = clues.front().line;
  if (contains(line, "NumPy 2.0")) {
    clues.front().name = before(after(line, "`"), "`");
    return {{Remedy::by_hand("NumPy 1.26 is the last that has it. It needs Python 3.12 or older.",
                             "pip install 'numpy<2'")}};
  }
  const std::string name = quoted_after(line, "attribute");
  if (!is_one_of(name, {"int", "float", "bool", "object", "str", "complex", "long", "unicode"})) return {};
  clues.front().name = "np." + name;
  return {{Remedy::by_hand("NumPy 1.23 is the last that has it. It needs Python 3.11 or older.",
                           "pip install 'numpy<1.24'")}};
}

Options slow_fallback(const Situation& situation, Clues& /*clues*/) {
  if (situation.tool != nullptr) return {};
  return {{Remedy::by_hand("Its own message, in the output above, gives the cause.")}};
}

}  // namespace

Menders python_programs_menders() {
  return {
      {.id = "torch-load-by-name",
       .sentence = "The program compiles {} with load() and then imports it by name, which PyTorch no longer allows.",
       .lines = {"No module named '"},
       .options = load_by_name},
      {.id = "torch-not-imported",
       .sentence = "The extension needs PyTorch's libraries, which only PyTorch itself loads.",
       .lines = {"ImportError: libc10*.so: cannot open shared", "ImportError: libtorch.so: cannot open shared",
                 "ImportError: libtorch_cpu.so: cannot open", "ImportError: libtorch_python.so: cannot open"},
       .options = import_torch_first},
      {.id = "torch-other-build",
       .sentence = "A module that Python imports was built for another PyTorch than this one.",
       .lines = {"Error: *undefined symbol: _ZN*3c10", "Error: *undefined symbol: _ZN2at",
                 "Error: *undefined symbol: _ZNK2at", "Error: *undefined symbol: _ZN5torch"},
       .remedy = Remedy::by_hand("Build its package again. With pip, add --force-reinstall --no-deps --no-cache-dir "
                                 "and, for a package from an index, --no-binary with its name.")},
      {.id = "no-wheel",
       .sentence = "This Python environment has an old setuptools, which cannot build a package without `wheel`.",
       .lines = {"error: invalid command 'bdist_wheel'"},
       .remedy = Remedy::by_hand("Install it in that environment.", "pip install wheel")},
      {.id = "numpy-removed-name",
       .sentence = "The program uses {}, which NumPy has removed. That has nothing to do with CUDA.",
       .lines = {"module 'numpy' has no attribute", "AttributeError: *was removed in the NumPy 2.0 release"},
       .options = older_numpy},
      {.id = "plugin-fallback",
       .sentence = "The program could not build or load its CUDA code, and went on without it.",
       .lines = {"Failed to build CUDA kernel", "Failed to load custom C++ ops", "Could not load the custom kernel",
                 "alling back to slow", "Setting up PyTorch plugin *Failed!"},
       .severity = Finding::Severity::warning,
       .options = slow_fallback}};
}

}  // namespace shim
