#include "nvcc_shim/mend/torch_module.hpp"

namespace shim {
namespace {

/// A module may carry the name of its Python, as tiny.cpython-38-x86_64-linux-gnu.so does. PyTorch's own does too.
bool is_for_another_python(const Path& module, const Path& libraries) {
  const std::string tag(after(module.filename().native(), ".cpython-"));
  return !tag.empty() && !path_exists(libraries.parent_path() / ("_C.cpython-" + tag));
}

Process python_with_torch(const Path& libraries, const Situation& situation) {
  Process process = situation.plain_shell;
  for (const auto preloaded : split(env("LD_PRELOAD"), ": ")) process.loaded.emplace_back(preloaded);
  // conda's Python looks in its environment first, which is four levels above torch/lib.
  const Path environment_libraries = (libraries / "../../../..").lexically_normal();
  if (path_exists(environment_libraries / "../conda-meta") && path_exists(environment_libraries / "libstdc++.so.6")) {
    process.loaded.push_back(environment_libraries / "libstdc++.so.6");
  }
  append(process.loaded, Paths{libraries / "libtorch_global_deps.so", libraries / "libtorch_python.so"});
  process.library_path.push_back(libraries);
  return process;
}

ImportFaults find_import_faults(const Path& module, const Process& process) {
  const Loading loading = try_loading(module, process);
  ImportFaults faults{loading.missing, loading.missing_versions};
  const bool lacks_driver = std::erase_if(faults.missing_libraries, is_driver_library) > 0;
  if (!faults.missing_libraries.empty()) return faults;
  faults.missing_symbols = unresolved_symbols(module, loading, process);
  std::erase_if(faults.missing_symbols, [&](const std::string& symbol) {
    const bool is_of_driver = symbol.starts_with("nvml") || (symbol.starts_with("cu") && std::isupper(symbol[2]) != 0);
    return starts_with_any(symbol, {"Py", "_Py"}) || (lacks_driver && is_of_driver);
  });
  return faults;
}

}  // namespace

std::optional<Path> torch_libraries(const Situation& situation) {
  Paths candidates;
  if (situation.tool != nullptr) {
    candidates = situation.tool->call().library_dirs;
    // CMake names libraries by their paths.
    for (const auto& word : situation.tool->call().arguments) {
      if (word.ends_with("/libc10.so")) candidates.push_back(directory_of(word));
    }
  } else if (const auto& pytorch = situation.context.pytorch(); pytorch && situation.project.runs_python()) {
    candidates = {pytorch->site_packages / "torch/lib"};
  }
  for (const Path& directory : candidates) {
    if (path_exists(directory / "libc10.so") && path_exists(directory / "../version.py")) return directory;
  }
  return std::nullopt;
}

const ImportFaults& import_faults(const Situation& situation, const Product& product) {
  static const ImportFaults none;
  const auto is_of_torch = [](const std::string& library) { return starts_with_any(library, {"libc10", "libtorch"}); };
  const Binary& binary = product.binary;
  if (binary.kind != Binary::Kind::shared_library || std::ranges::none_of(binary.needed_libraries, is_of_torch)) {
    return none;
  }
  const auto libraries = torch_libraries(situation);
  if (!libraries || is_for_another_python(product.file, *libraries)) return none;
  // A helper library may count on the module that loads it for some of its symbols.
  const std::string stem(before(product.file.filename().native(), "."));
  if (stem.starts_with("lib") && symbols_defined_by(product.file, {"PyInit_" + stem}).empty()) return none;

  // Several menders ask, and PyTorch's libraries are large.
  static std::map<std::string, ImportFaults> known;
  const auto [entry, is_unknown] = known.try_emplace(product.file.native() + stamp_of(file_info(product.file)));
  if (is_unknown) entry->second = find_import_faults(product.file, python_with_torch(*libraries, situation));
  return entry->second;
}

bool is_symbol_of_pytorch(std::string_view symbol) {
  // Capitals before the namespace say that it is a const member, a table or a type's description.
  const auto name = symbol.substr(std::min(symbol.find_first_not_of("_ZNKRTVIS"), symbol.size()));
  return symbol.starts_with("_Z") && starts_with_any(name, {"3c10", "2at", "5torch", "6caffe2"});
}

}  // namespace shim
