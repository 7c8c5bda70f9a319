// A toolkit that disagrees with the host compiler or the C library.
#include "nvcc_shim/compat/package_prefix.hpp"
#include "nvcc_shim/mend/menders.hpp"
#include "nvcc_shim/mend/remedies.hpp"
#include "nvcc_shim/toolkits/packages.hpp"

namespace shim {
namespace {

Options host_compiler(const Situation& situation, Clues& /*clues*/) {
  if (!situation.toolkit) return {{situation.suitable_toolkit()}};
  if (supported_compiler(situation)) return {{Remedy::use_shim()}};
  return {{Remedy::add_library(std::string(kHostCompilerPackage), situation.version())}};
}

Options gcc_11(const Situation& situation, Clues& /*clues*/) {
  constexpr int kNewestThatWorks = 10;
  const auto compiler = supported_compiler(situation, kNewestThatWorks);
  if (compiler && compiler->family == HostCompiler::Family::gcc) {
    return {{Remedy::change_setting("host-compiler", compiler->path)}};
  }
  return {{Remedy::add_package(fmt::format("g++-{}", kNewestThatWorks))}};
}

/// The first g++ that has a header of the standard library.
std::optional<int> first_gxx_with(std::string_view header) {
  constexpr std::pair<std::string_view, int> kNewHeaders[] = {
      {"barrier latch semaphore source_location syncstream", 11},
      {"expected spanstream stacktrace", 12},
      {"format stdfloat", 13},
      {"generator print text_encoding", 14},
      {"flat_map flat_set", 15}};
  for (const auto& [headers, release] : kNewHeaders) {
    if (matches_name(headers, header)) return release;
  }
  return std::nullopt;
}

/// Links take that compiler too, because its objects need its C++ library.
Options newer_compiler(const Situation& situation, Clues& clues) {
  std::erase_if(clues, [](const Clue& clue) { return !first_gxx_with(clue.name); });
  if (clues.empty()) return {};
  const int release = first_gxx_with(clues.front().name).value_or(0);
  if (situation.toolkit && situation.toolkit->host_limits.gcc.value_or(release) < release) {
    return {{Remedy::by_hand(fmt::format("That takes g++ {}, which CUDA {} does not support. Choose a newer toolkit.",
                                         release, to_string(situation.version())))}};
  }
  const auto installed = supported_compiler(situation);
  const bool is_there = installed && installed->family == HostCompiler::Family::gcc && installed->major >= release;
  const std::string name = fmt::format("g++-{}", release);
  const Path program = is_there ? Path(installed->path) : package_root(name) / kShownFolder / "bin" / name;
  Remedies remedies{Remedy::add_feature("compiler:" + program.filename().native()),
                    Remedy::change_setting("host-compiler", program)};
  if (!is_there) remedies.push_back(Remedy::add_package(name));
  return {remedies};
}

Options new_glibc(const Situation& situation, Clues& /*clues*/) {
  return {{Remedy::use_shim()}, {situation.toolkit_between(kFirstForEveryGlibc, situation.needs.newest)}};
}

}  // namespace

Menders host_compiler_menders() {
  return {{.id = "host-compiler",
           .sentence = "The host compiler, which nvcc uses for the CPU code, is missing or too new for the toolkit.",
           .lines = {"unsupported GNU version", "unsupported clang version",
                     "Failed to preprocess host compiler properties", "cannot execute 'cc1plus",
                     "error trying to exec 'cc1plus"},
           .options = host_compiler},
          {.id = "gcc-11",
           .sentence = "CUDA before 11.6 cannot read the <functional> of gcc 11.",
           .lines = {"std_function.h*parameter packs not expanded"},
           .causes_other_errors = true,
           .options = gcc_11},
          {.id = "needs-newer-compiler",
           .sentence = "The source includes <{}>, which only a newer g++ has.",
           .missing_files = "*",
           .options = newer_compiler},
          {.id = "new-glibc",
           .sentence = "The toolkit's math headers clash with those of this system's C library.",
           .lines = {"exception specification is incompatible*cospi", "exception specification is incompatible*sinpi",
                     "exception specification is incompatible*rsqrt"},
           .options = new_glibc},
          {.id = "host-intrinsics",
           .sentence = "nvcc cannot read some of this gcc's headers for processor instructions.",
           .lines = {"intrin.h(*): error"},
           .remedy = Remedy::add_feature("host-intrinsics")}};
}

}  // namespace shim
