// A link that fails although every library that it names is there.
#include "nvcc_shim/compat/package_prefix.hpp"
#include "nvcc_shim/driver/build_view.hpp"
#include "nvcc_shim/inspect/binary.hpp"
#include "nvcc_shim/mend/advise.hpp"
#include "nvcc_shim/mend/call/tool.hpp"
#include "nvcc_shim/mend/log/pattern.hpp"
#include "nvcc_shim/mend/menders.hpp"
#include "nvcc_shim/mend/package_remedies.hpp"
#include "nvcc_shim/mend/remedies.hpp"
#include "nvcc_shim/os/environment.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/text/shell.hpp"
#include "nvcc_shim/toolkits/runtime_dirs.hpp"

namespace shim {
namespace {

Paths shared_libraries_in(const Path& directory) {
  const Words found = glob(escape_pattern(directory.native()) + "/lib*.so");
  return {found.begin(), found.end()};
}

/// Where an undefined symbol may be, most likely first. Any library of the system might define a short name by chance,
/// so only well-known ones count.
Paths candidate_libraries(const Situation& situation, const Path& cuda) {
  const BuildCall& call = situation.tool->call();
  Paths libraries;
  std::ranges::copy_if(call.inputs, std::back_inserter(libraries),
                       [](const Path& input) { return input.extension() == ".a"; });
  Paths directories = call.library_dirs;
  append(directories, system_library_dirs());
  for (const auto& name : call.library_names) {
    for (const Path& directory : directories) libraries.push_back(directory / fmt::format("lib{}.so", name));
  }
  append(libraries, Paths{cuda / "libcudart.so", cuda / "stubs/libcuda.so"});
  append(libraries, shared_libraries_in(cuda));
  libraries.push_back(cuda / "stubs/libnvidia-ml.so");
  for (const Path& prefix : package_prefixes(situation.context.policy().features)) {
    append(libraries, shared_libraries_in(prefix / "lib"));
  }
  for (const Path directory : system_library_dirs()) {
    for (const char* file :
         {"libm.so.6", "libstdc++.so.6", "libgomp.so.1", "libpthread.so.0", "libdl.so.2", "librt.so.1"}) {
      libraries.push_back(directory / file);
    }
    for (const Path& library : shared_libraries_in(directory)) {
      if (other_package_with(library.filename().native()) != nullptr) libraries.push_back(library);
    }
  }
  return libraries;
}

/// The symbols as the libraries spell them. The linker says so only if it is asked.
Words undefined_symbols_of(const Situation& situation) {
  Words symbols;
  for (const Clue& clue :
       situation.tool->run(situation.context, {{"COLLECT_NO_DEMANGLE", "1"}, {"LANGUAGE", "C"}}).log.clues) {
    if (clue.kind == Clue::Kind::missing_symbol) symbols.emplace_back(before(clue.name, "@"));
  }
  return symbols;
}

/// Fetches each package that this machine lacks and that one of `symbols` seems to be from, and adds it to `names`.
Remedies packages_for(const Words& symbols, Words& names) {
  Remedies remedies;
  for (const OtherPackage& package : other_package_table()) {
    const auto is_its = [&](const std::string& symbol) { return matches_name(package.symbols, symbol); };
    if (std::ranges::none_of(symbols, is_its) || system_headers_of(package)) continue;
    append(remedies, remedies_for_package(package));
    names.emplace_back(package.name);
  }
  return remedies;
}

Options unlinked_library(const Situation& situation, Clues& clues) {
  const bool is_undefined = contains_any(clues.front().line, {"undefined reference", "undefined symbol"});
  if (!is_undefined || situation.tool == nullptr || !situation.toolkit) return {};
  const Path cuda = lasting_libraries(situation.context, *situation.toolkit);
  Words symbols = undefined_symbols_of(situation);
  // A module links in spite of an undefined symbol, and the clue then comes from the check that it would import.
  if (symbols.empty()) symbols.emplace_back(after(clues.front().line, "undefined symbol: "));
  Remedies remedies;
  Words files;
  for (const Path& library : candidate_libraries(situation, cuda)) {
    const Words defined = symbols.empty() ? Words() : symbols_defined_by(library, symbols);
    const std::string file = library.filename();
    if (defined.empty() || !fits_in_feature(file)) continue;
    std::erase_if(symbols, [&](const std::string& symbol) { return has(defined, symbol); });
    files.push_back(file);
    const std::string name = file.ends_with(".a") ? file : std::string(before(file.substr(3), ".so"));
    append(remedies, for_this_output("link:" + name, situation));
    if (library.parent_path().filename() == "stubs") append_once(remedies, Remedy::add_feature("driver-stub"));
  }
  Words packages;
  const Remedies downloads = packages_for(symbols, packages);
  if (std::ranges::any_of(downloads, [&](const Remedy& remedy) { return is_new(remedy, situation); })) {
    clues.front().name = join_as_list(packages);
    return {downloads};
  }
  clues.front().name = join_as_list(files);
  return {remedies};
}

Options other_runtime_first(const Situation& situation, Clues& clues) {
  if (situation.tool == nullptr || !situation.toolkit) return {};
  for (const Path& directory : situation.tool->call().library_dirs) {
    const auto major = runtime_major_in(directory);
    if (major == situation.version().major) break;
    if (!major) continue;
    for (Clue& clue : clues) clue.name = shell_quote(directory);
    return {{Remedy::add_feature("own-runtime")}};
  }
  return {};
}

Options absent_runtime(const Situation& /*situation*/, Clues& clues) {
  const auto names = match_line("libcudart.so.{}, needed by {},", clues.front().line);
  const auto major = names ? leading_number(names->front()) : std::nullopt;
  if (!names || !major) return {};
  clues.front().name = fmt::format("{} was built for CUDA {}", shell_quote(names->back()), *major);
  return {{Remedy::by_hand(
      fmt::format("Build that library again with this toolkit, or install CUDA {0} and add --toolkit {0}.", *major))}};
}

Options directory_as_input(const Situation& situation, Clues& clues) {
  for (const char* variable : {"LDFLAGS", "LDLIBS", "LIBS", "CFLAGS", "CXXFLAGS", "CPPFLAGS"}) {
    std::string_view previous;
    for (const auto word : split(env(variable), " ")) {
      const bool is_value = std::exchange(previous, word).starts_with('-') && situation.tool == nullptr;
      if (is_value || !directory_exists(word) || !contains(clues.front().line, word)) continue;
      clues.front().name = variable;
      return {{Remedy::by_hand(fmt::format("Write {}{} there.", *variable == 'L' ? "-L" : "-I", shell_quote(word)))}};
    }
  }
  return {};
}

Options too_much_code(const Situation& situation, Clues& /*clues*/) {
  if (situation.needs.hardware.gpus.empty()) return {{name_the_gpu()}};
  return {{Remedy::change_setting("arch-mode", "only")}};
}

}  // namespace

Menders links_menders() {
  return {{.id = "other-runtime-first",
           .sentence = "The link takes the runtime of another CUDA, since {} comes first on its line.",
           .missing_symbols = "__cuda* cuda[A-Z]*",
           .options = other_runtime_first},
          {.id = "library-needs-driver",
           .sentence = "A library on the line needs NVIDIA's driver. The toolkit's stub can stand in for it.",
           .lines = {"libcuda.so.1, needed by", "libnvidia-ml.so.1, needed by"},
           .remedy = Remedy::add_feature("driver-stub")},
          {.id = "library-needs-other-runtime",
           .sentence = "{}, whose runtime the linker does not find.",
           .lines = {"libcudart.so.*, needed by *not found"},
           .options = absent_runtime},
          {.id = "directory-as-input",
           .sentence = "The variable {} holds a bare directory, which the linker takes for a file.",
           .lines = {"Is a directory", "file format not recognized", "read in flex scanner failed"},
           .options = directory_as_input},
          {.id = "too-much-code",
           .sentence = "The product would pass 2 GB, which the linker cannot address. Code for fewer GPUs is smaller.",
           .lines = {"relocation truncated to fit", "failed to convert GOTPCREL", "relocation R_*out of range",
                     "PC-relative offset overflow"},
           .options = too_much_code},
          {.id = "unlinked-library",
           .sentence = "The link needs {}, which its line lacks or names too early.",
           .is_last_resort = true,
           .options = unlinked_library}};
}

}  // namespace shim
