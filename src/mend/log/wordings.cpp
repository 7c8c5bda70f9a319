// How each compiler, linker and build system says that something is missing.
#include "nvcc_shim/mend/log/clue.hpp"
#include "nvcc_shim/mend/log/pattern.hpp"
#include "nvcc_shim/toolkits/packages.hpp"

namespace shim {
namespace {

using enum Clue::Kind;

constexpr Wording kWordings[] = {
    // nvcc's front end.
    {unknown_name, "error: identifier '{}' is undefined$"},
    {unknown_name, "error: {} is not a template"},
    {unknown_name, "error: namespace '{}' has no member *'{}'$", "{0}::{1}"},
    {unknown_name, "error: class '{}' has no member '{}'", "{0}::{1}"},
    {unknown_name, "error: the global scope has no '{}'"},
    {unknown_name, "error: incomplete type '{}"},
    // gcc.
    {unknown_name, "error: '{}' was not declared in this scope"},
    {unknown_name, "error: '{}' has not been declared$"},
    {unknown_name, "error: '{}' has not been declared in '{}'$", "{1}::{0}"},
    {unknown_name, "error: '{}' undeclared"},
    {unknown_name, "error: '{}' does not name a type"},
    {unknown_name, "error: there are no arguments to '{}' that depend on a template parameter"},
    {unknown_name, "error: '{}' is not a member of '{}'", "{1}::{0}"},
    {unknown_name, "error: '{}' in namespace '{}' does not name a", "{1}::{0}"},
    {unknown_name, "struct {}'* has no member named '{}'", "{0}::{1}"},
    {unknown_name, "error: variable '{}*' has initializer but incomplete type"},
    {unknown_name, "error: aggregate '{}*' has incomplete type"},
    {unknown_name, "error: field '*' has incomplete type '{}"},
    // gcc and clang.
    {unknown_name, "error: implicit declaration of function '{}'"},
    {unknown_name, "error: unknown type name '{}'"},
    // clang.
    {unknown_name, "error: use of undeclared identifier '{}'"},
    {unknown_name, "error: call to undeclared function '{}'"},
    {unknown_name, "error: no template named '{}'$"},
    {unknown_name, "error: no * named '{}' in *'{}'$", "{1}::{0}"},
    {unknown_name, "error: implicit instantiation of undefined template '{}"},

    {missing_file, "fatal error: {}: No such file or directory"},
    {missing_file, "fatal error: '{}' file not found"},
    {missing_file, "cannot open source file '{}'"},
    {missing_file, "cannot find -l{}", "lib{0}.so"},
    {missing_file, "unable to find library -l{}", "lib{0}.so"},
    {missing_file, "mold: *library not found: {}", "lib{0}.so"},
    {missing_file, "{}: cannot open shared object file"},
    // The warnings that the file of another major version is taken instead. See views/header_guards.hpp.
    {missing_file, "/header-guards/cuda-*/{}:*warning"},
    {missing_file, "has no lib{}, so the link takes that of CUDA", "lib{0}.so"},
    // CMake, by the variable that was NOTFOUND or the target that is missing, and Meson.
    {missing_file, "CUDA_{}_LIBRARY (ADVANCED)", "lib{0}.so"},
    {missing_file, "^CUDA_{}_LIBRARY$", "lib{0}.so"},
    {missing_file, "CUDA_{}_LIBRARY-NOTFOUND", "lib{0}.so"},
    {missing_file, "links to:* CUDA::{} *but the target was not found", "lib{0}.so"},
    {missing_file, "links to target 'CUDA::{}' but the target was not found", "lib{0}.so"},
    {missing_file, "t find requested CUDA module '{}'", "lib{0}.so"},

    // Packages. CMake starts the line with "--" if it can do without one.
    {missing_file, "CMake Error*Could NOT find {}", "{0}Config.cmake"},
    {missing_file, "^Could NOT find {}", "{0}Config.cmake"},
    {missing_file, "CMake Error*package configuration file provided by '{}'", "{0}Config.cmake"},
    {missing_file, "CMake Error*find a configuration file for package '{}'", "{0}Config.cmake"},
    {missing_file, "CMake Error*Unable to find the requested {} libraries", "{0}Config.cmake"},
    {missing_file, "Package {} was not found in the pkg-config search path", "{0}.pc"},
    {missing_file, "No package '{}' found", "{0}.pc"},
    {missing_file, "Package '{}', required by 'virtual:world', not found", "{0}.pc"},
    {missing_file, "ERROR: Dependency '{}' not found", "{0}.pc"},
    // Programs.
    {missing_file, " {}: not found$", "bin/{0}"},
    {missing_file, " {}: command not found$", "bin/{0}"},
    {missing_file, " {}: Command not found$", "bin/{0}"},
    {missing_file, "^make*: {}: No such file or directory$", "bin/{0}"},
    {missing_file, "cannot run '{}': no such program", "bin/{0}"},
    {missing_file, "find a build program corresponding to 'Ninja'", "bin/ninja"},
    {missing_file, "find a build program corresponding to 'Unix Makefiles'", "bin/make"},
    {missing_file, "ERROR: Could not detect Ninja", "bin/ninja"},
    {missing_file, "Ninja is required to load C++ extensions", "bin/ninja"},

    {missing_symbol, "undefined reference to '{}'$"},
    {missing_symbol, "undefined reference to symbol '{}"},
    {missing_symbol, "undefined symbol: {}"}};

/// Undoes what differs between tools: inline namespaces, CMake's capitals, and ld's -l:FILE.
std::string in_usual_form(std::string name, Clue::Kind kind) {
  if (kind != missing_file) {
    Words parts;
    for (const auto part : split(name, ":")) {
      const bool is_inline_namespace = !parts.empty() && starts_with_any(part, {"__", "_V_", "THRUST_", "CUB_"});
      if (!is_inline_namespace || name.ends_with(part)) parts.emplace_back(part);
    }
    return join(parts, "::");
  }
  // A place in a file, as in cublas_v2.h:2:2.
  if (contains(name, ".h:")) return std::string(before(name, ":"));
  if (name.ends_with("Config.cmake")) {
    name = replace_all_copy(name, ":Config", "Config");
    const std::string package = to_lower_copy(std::string(before(name, "Config.cmake")));
    if (package == "cuda" || package == "cudatoolkit") return "libcudart.so";
    if (find_package(package) != nullptr) return fmt::format("lib{}.so", package);
  }
  if (!name.starts_with("lib") || !name.ends_with(".so")) return name;
  std::string library(trim(std::string_view(name).substr(3, name.size() - 6), ":"));
  if (name.starts_with("lib:")) return library;
  const std::string lowered = to_lower_copy(library);
  if (starts_with_any(lowered, {"cu", "nv", "npp", "nccl"}) &&
      std::ranges::none_of(library, [](char c) { return c >= 'a' && c <= 'z'; })) {
    library = lowered;
  }
  if (library == "cuda_driver") library = "cuda";
  if (library == "nvml") library = "nvidia-ml";
  const bool is_static = contains(library, "_static") || is_one_of(library, {"cudadevrt", "culibos"});
  return fmt::format("lib{}{}", library, is_static ? ".a" : ".so");
}

}  // namespace

std::span<const Wording> all_wordings() { return kWordings; }

std::optional<Clue> read_clue(const Wording& wording, std::string_view line) {
  // gcc may append a guess, which names something else, and the flag that controls the error, as in [-Wtemplate-body].
  const auto message = before(before(line, "; did you mean"), " [-");
  auto captures = match_line(wording.pattern, message);
  if (!captures) return std::nullopt;
  captures->resize(2);
  const std::string name = fmt::format(fmt::runtime(wording.name), (*captures)[0], (*captures)[1]);
  return Clue{wording.kind, in_usual_form(name, wording.kind), std::string(line)};
}

}  // namespace shim
