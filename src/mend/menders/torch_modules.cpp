// Extensions that link, and then do not import.
#include <boost/core/demangle.hpp>

#include "nvcc_shim/inspect/elf.hpp"
#include "nvcc_shim/mend/advise.hpp"
#include "nvcc_shim/mend/menders.hpp"
#include "nvcc_shim/mend/remedies.hpp"
#include "nvcc_shim/mend/torch_module.hpp"
#include "nvcc_shim/os/mapped_file.hpp"

namespace shim {
namespace {

/// The faults of a module while its link can still be judged.
ImportFaults faults_in_link(const Situation& situation, const Product& product) {
  return situation.tool != nullptr ? import_faults(situation, product) : ImportFaults();
}

std::string readable_symbol(const std::string& symbol) {
  return symbol.starts_with("_Z") ? std::string(before(boost::core::demangle(symbol.c_str()), "(")) : symbol;
}

Clue undefined_in(const Product& product, const std::string& symbol) {
  return {Clue::Kind::missing_symbol, readable_symbol(symbol),
          fmt::format("{}: undefined symbol: {}", product.name(), symbol)};
}

Remedies with_inputs_remade(Remedies remedies, const Situation& situation) {
  for (const Path& input : situation.tool->call().inputs) {
    if (input.extension() == ".o") remedies.push_back(Remedy::remake(input));
  }
  return remedies;
}

/// The functions of c10 that an object uses and this PyTorch lacks. A project may add to `at`, but not to c10.
Words foreign_symbols(const Situation& situation, const Binary& object) {
  Words symbols;
  for (const auto& symbol : object.undefined_symbols) {
    if (starts_with_any(symbol, {"_ZN3c10", "_ZNK3c10", "_ZN2at4_ops"})) symbols.push_back(symbol);
  }
  const auto libraries = symbols.empty() ? std::nullopt : torch_libraries(situation);
  if (!libraries) return {};
  for (const auto& library : glob(escape_pattern(libraries->native()) + "/lib{c10,torch}*.so")) {
    const Words defined = symbols_defined_by(library, symbols);
    std::erase_if(symbols, [&](const std::string& symbol) { return has(defined, symbol); });
  }
  return symbols;
}

std::optional<Clue> is_stale_module(const Situation& situation, const Product& product) {
  if (situation.tool != nullptr || product.was_remade) return std::nullopt;
  Words lacking;
  if (product.binary.kind == Binary::Kind::object && product.is_used) {
    lacking = foreign_symbols(situation, product.binary);
  } else if (!product.is_used || !product.origin) {
    const ImportFaults& faults = import_faults(situation, product);
    lacking = faults.missing_symbols;
    append(lacking, faults.missing_libraries);
    for (const auto& [version, library] : faults.missing_versions) lacking.push_back(version);
  }
  if (lacking.empty()) return std::nullopt;
  return Clue{Clue::Kind::fact, product.name(),
              fmt::format("{} needs {}", product.name(), readable_symbol(lacking.front()))};
}

std::optional<Clue> has_other_string_abi(const Situation& situation, const Product& product) {
  const auto libraries = torch_libraries(situation);
  if (situation.tool == nullptr || !libraries) return std::nullopt;
  for (const auto& symbol : import_faults(situation, product).missing_symbols) {
    const std::string text = boost::core::demangle(symbol.c_str());
    const bool is_new_abi = contains(symbol, "cxx11");
    if (!is_symbol_of_pytorch(symbol) || (!is_new_abi && !contains(text, "std::string"))) continue;
    if (is_new_abi == contains(MappedFile(*libraries / "libc10.so").bytes(), "__cxx11")) continue;
    Clue clue = undefined_in(product, symbol);
    clue.name = is_new_abi ? "new" : "old";
    return clue;
  }
  return std::nullopt;
}

Options string_abi_of_pytorch(const Situation& situation, Clues& clues) {
  const Remedy feature = Remedy::add_feature(clues.front().name == "new" ? "old-string-abi" : "new-string-abi");
  if (is_new(feature, situation)) return {with_inputs_remade({feature}, situation)};
  return {
      {Remedy::by_hand("A part of it sets _GLIBCXX_USE_CXX11_ABI in its source, or is a library that was built so.")}};
}

std::optional<Clue> misses_thc_state(const Situation& situation, const Product& product) {
  if (!situation.is_on("torch-thc") || !has(faults_in_link(situation, product).missing_symbols, "state")) {
    return std::nullopt;
  }
  return undefined_in(product, "state");
}

std::optional<Clue> misses_symbol(const Situation& situation, const Product& product) {
  if (!product.is_used && situation.tool == nullptr) return std::nullopt;
  if (has_other_string_abi(situation, product) || misses_thc_state(situation, product)) return std::nullopt;
  for (const auto& symbol : import_faults(situation, product).missing_symbols) {
    // Only its link knows for certain which PyTorch a module is for.
    if (situation.tool != nullptr || !is_symbol_of_pytorch(symbol)) return undefined_in(product, symbol);
  }
  return std::nullopt;
}

Options define_symbol(const Situation& situation, Clues& clues) {
  // In a program, the linker would have complained of it, so the mender of that complaint looks for a library.
  Clues complaint = clues;
  const Mender& finder = *std::ranges::find(all_menders(), "unlinked-library", &Mender::id);
  for (const Remedies& links : finder.options(situation, complaint)) {
    if (!links.empty() && is_new(links.front(), situation)) return {links};
  }
  if (is_symbol_of_pytorch(after(clues.front().line, "undefined symbol: "))) {
    return {
        {Remedy::by_hand("This PyTorch does not export it. The project needs the PyTorch that it was written for.")}};
  }
  return {
      {Remedy::by_hand("The build has left out the source file or the library that defines it. A setup.py often "
                       "leaves out the CUDA sources when it sees no GPU.")}};
}

std::optional<Clue> module_misses_library(const Situation& situation, const Product& product) {
  for (const auto& library : faults_in_link(situation, product).missing_libraries) {
    // The toolkit's own get a run path.
    if (!situation.provides(library)) return Clue{Clue::Kind::fact, library, product.name() + " needs " + library};
  }
  return std::nullopt;
}

/// In the loader's own words, so that both kinds of evidence are read alike.
std::optional<Clue> needs_newer_cxx_library(const Situation& situation, const Product& product) {
  for (const auto& [version, library] : faults_in_link(situation, product).missing_versions) {
    if (!library.filename().native().starts_with("libstdc++")) continue;
    return Clue{Clue::Kind::fact, product.name(),
                fmt::format("{}: version `{}' not found (required by {})", library, version, product.file)};
  }
  return std::nullopt;
}

/// The newest g++ whose code runs with this libstdc++. Since g++ 9, each has added one GLIBCXX_3.4.N, and 13 added two.
int newest_gcc_for(const Path& library) {
  const MappedFile mapped(library);
  const auto elf = Elf::read(mapped.bytes());
  int newest = 0;
  for (const auto version : elf ? elf->defined_versions() : std::vector<std::string_view>()) {
    newest = std::max(newest, parse_number(after(version, "GLIBCXX_3.4.")).value_or(0));
  }
  return newest - (newest > 30 ? 19 : 18);
}

/// A library that the project has the source of, and the objects that went into it.
Remedies remake_library(const Path& file, const Project& project) {
  const auto binary = read_binary(file);
  if (!binary || !has(project.files(), file.native())) return {};
  Remedies remedies;
  bool has_source = false;
  for (const Path& other : project.files_ending_in({".o", ".cpp", ".cc", ".cxx", ".cu"})) {
    if (!binary->source_stems.contains(std::string(before(other.filename().native(), ".")))) continue;
    if (other.extension() == ".o") remedies.push_back(Remedy::remake(other));
    has_source = has_source || other.extension() != ".o";
  }
  remedies.push_back(Remedy::remake(file));
  return has_source ? remedies : Remedies();
}

Options compiler_for_cxx_library(const Situation& situation, Clues& clues) {
  const std::string& line = clues.front().line;
  const std::string_view start = before(line, ": version `");
  const Path library = start.substr(std::min(start.find('/'), start.size()));
  const Path file = real_path(before(after(line, "(required by "), ")"));
  Remedies remedies =
      situation.tool != nullptr ? with_inputs_remade({}, situation) : remake_library(file, situation.project);
  const bool is_built_here = situation.tool != nullptr ? has(situation.tool->call().outputs, file) : !remedies.empty();

  const auto compiler = is_built_here ? supported_compiler(situation, newest_gcc_for(library)) : std::nullopt;
  if (compiler && compiler->family == HostCompiler::Family::gcc) {
    const Remedy use_it = Remedy::set_variable("CXX", compiler->path);
    append(remedies, Remedies{use_it, Remedy::change_setting("host-compiler", compiler->path)});
    if (is_new(use_it, situation)) return {remedies};
  }
  if (path_exists(real_path(library).parent_path() / "../conda-meta")) {
    return {
        {Remedy::by_hand("Update that library in its conda environment.", "conda install -c conda-forge libstdcxx")}};
  }
  return {{Remedy::by_hand("Name the libstdc++.so.6 of the compiler that built it in LD_PRELOAD when you run it.")}};
}

}  // namespace

Menders torch_modules_menders() {
  return {{.id = "stale-module",
           .sentence = "{} is left from before, and does not fit the PyTorch that is installed now.",
           .examine = is_stale_module},
          {.id = "module-libstdcxx",
           .sentence = "A library needs a newer libstdc++ than the one in the program that loads it.",
           .lines = {"libstdc++.so.6: version `GLIBCXX_*not found (required by",
                     "libstdc++.so.6: version `CXXABI_*not found (required by"},
           .examine = needs_newer_cxx_library,
           .stops_import = true,
           .options = compiler_for_cxx_library},
          {.id = "module-string-abi",
           .sentence = "The module would not import, since it has the {} ABI of std::string and PyTorch has the other.",
           .examine = has_other_string_abi,
           .stops_import = true,
           .options = string_abi_of_pytorch},
          {.id = "module-thc-state",
           .sentence = "The module reads THC's variable `state`, which PyTorch no longer defines.",
           .examine = misses_thc_state,
           .stops_import = true,
           .remedy = Remedy::add_feature("torch-thc-state")},
          {.id = "module-undefined-symbol",
           .sentence = "The module would not import, since nothing defines {}.",
           .examine = misses_symbol,
           .stops_import = true,
           .options = define_symbol},
          {.id = "module-misses-library",
           .sentence = "The module needs {}, which Python would not find.",
           .examine = module_misses_library,
           .severity = Finding::Severity::warning,
           .remedy = Remedy::by_hand("Add the directory that holds it to LD_LIBRARY_PATH when you run Python.")}};
}

}  // namespace shim
