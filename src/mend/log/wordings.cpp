// How each compiler, linker and build system says that something is missing.
#include "nvcc_shim/mend/log/clue.hpp"
#include "nvcc_shim/mend/log/pattern.hpp"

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
    {unknown_name, "error: '{}' has not been declared"},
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
    {missing_file, "Could NOT find {} (missing: *_LIBRAR", "lib{0}.so"},
    {missing_file, "t find requested CUDA module '{}'", "lib{0}.so"},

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
  if (!name.starts_with("lib") || !name.ends_with(".so")) return name;
  std::string library(trim(std::string_view(name).substr(3, name.size() - 6), ":"));
  if (name.starts_with("lib:")) return library;
  if (std::ranges::none_of(library, [](char c) { return c >= 'a' && c <= 'z'; })) library = to_lower_copy(library);
  if (library == "cuda_driver") library = "cuda";
  if (library == "nvml") library = "nvidia-ml";
  const bool is_static = contains(library, "_static") || is_one_of(library, {"cudadevrt", "culibos"});
  return fmt::format("lib{}{}", library, is_static ? ".a" : ".so");
}

}  // namespace

std::span<const Wording> all_wordings() { return kWordings; }

std::optional<Clue> read_clue(const Wording& wording, std::string_view line) {
  // gcc appends a guess, which names something else.
  auto captures = match_line(wording.pattern, before(line, "; did you mean"));
  if (!captures) return std::nullopt;
  captures->resize(2);
  const std::string name = fmt::format(fmt::runtime(wording.name), (*captures)[0], (*captures)[1]);
  return Clue{wording.kind, in_usual_form(name, wording.kind), std::string(line)};
}

}  // namespace shim
