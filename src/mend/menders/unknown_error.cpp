// An error that no other mender knows. A broad remedy counts only if the call then succeeds.
#include "nvcc_shim/mend/advise.hpp"
#include "nvcc_shim/mend/log/scan.hpp"
#include "nvcc_shim/mend/menders.hpp"
#include "nvcc_shim/mend/package_remedies.hpp"
#include "nvcc_shim/mend/remedies.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/text/shell.hpp"
#include "nvcc_shim/toolkits/host_probe.hpp"

namespace shim {
namespace {

bool is_failed_compile(const Situation& situation) {
  return situation.tool != nullptr && !situation.tool->call().sources.empty() && situation.toolkit;
}

Options older_dialect(const Situation& situation, Clues& /*clues*/) {
  // PyTorch's headers need a recent standard, and each try of them takes long.
  if (!is_failed_compile(situation) || situation.uses_pytorch()) return {};
  const auto names_standard = [](const std::string& word) { return contains(word, "-std"); };
  if (std::ranges::any_of(situation.tool->call().arguments, names_standard)) return {};
  return {for_these_sources("dialect:14", situation), for_these_sources("dialect:03", situation)};
}

Options other_toolkit(const Situation& situation, Clues& /*clues*/) {
  const Toolkit* other = is_failed_compile(situation) ? toolkit_that_compiles(situation) : nullptr;
  if (other == nullptr) return {};
  return {{Remedy::use_toolkit(other->root, other->version)}};
}

/// The oldest g++ that the toolkit supports, if it is older than the default one.
std::optional<HostCompiler> oldest_gxx(const Situation& situation, const Toolkit& toolkit) {
  std::optional<HostCompiler> oldest;
  int newest_wanted = inspect_host_compiler("g++", toolkit, situation.context.cache()).major - 1;
  for (auto older = supported_compiler(situation, newest_wanted); older && older->family == HostCompiler::Family::gcc;
       older = supported_compiler(situation, newest_wanted)) {
    newest_wanted = older->major - 1;
    oldest = older;
  }
  return oldest;
}

Options older_compiler(const Situation& situation, Clues& /*clues*/) {
  if (!situation.toolkit || !is_failed_compile(situation)) return {};
  const auto compiler = oldest_gxx(situation, *situation.toolkit);
  if (!compiler) return {};
  const std::string_view program = base_name(situation.tool->call().program);
  if (contains(program, "++")) {
    return {for_these_sources(fmt::format("compiler:{}", base_name(compiler->path)), situation)};
  }
  const Remedy remedy = Remedy::change_setting("host-compiler", compiler->path);
  if (program != "nvcc" || !is_new(remedy, situation) || !situation.is_mended_by(remedy)) return {};
  return {{remedy}};
}

/// The last g++ that took some old source, with the error that later ones give. Any error might be of this kind, but a
/// download is offered only for those that are known to be.
constexpr std::pair<int, std::string_view> kLastToAllow[] = {{7, "must be invocable as const"},
                                                             {7, "must have a non-const, non-volatile value_type"},
                                                             {10, "ordered comparison of pointer with integer zero"},
                                                             {13, "assignment of read-only member"},
                                                             {13, "[-Wtemplate-body]"}};

/// The newest g++ that is known to take the source: the one that the project names, or the last before the error's.
std::optional<int> gxx_of_its_day(const Situation& situation, std::string_view error) {
  constexpr int kOldestToBeHad = 7;
  for (const auto& name : situation.context.policy().features.parameters("stand-in")) {
    const auto release = leading_number(after(name, "-"));
    if (release && name.starts_with('g')) return std::max(*release, kOldestToBeHad);
  }
  for (const auto& [release, later_error] : kLastToAllow) {
    if (contains(error, later_error)) return release;
  }
  return std::nullopt;
}

/// Once it is there, the next attempt tries it on the call, as it would any installed one.
Options fetch_older_compiler(const Situation& situation, Clues& clues) {
  if (!situation.toolkit || !is_failed_compile(situation)) return {};
  const auto release = gxx_of_its_day(situation, clues.front().line);
  if (!release) return {};
  const auto installed = supported_compiler(situation, *release);
  if (installed && installed->family == HostCompiler::Family::gcc) return {};
  return {{Remedy::add_package(fmt::format("g++-{}", *release))}};
}

/// A build may try programs that it can do without, so only its first error counts.
Options unknown_tool(const Situation& /*situation*/, Clues& clues) {
  for (const Clue& clue : scan_log(clues.front().line).clues) {
    const std::string_view program = after(clue.name, "bin/");
    if (!clue.name.starts_with("bin/") || contains(program, "/") || find_program(program)) continue;
    clues.front().name = shell_quote(program);
    return {{Remedy::by_hand("Install it, or put its folder on PATH. The project's README may say what it is.")}};
  }
  return {};
}

}  // namespace

Menders unknown_error_menders() {
  return {{.id = "needs-older-dialect",
           .sentence = "The source compiles only under an older standard of its language.",
           .is_last_resort = true,
           .options = older_dialect},
          {.id = "needs-other-toolkit",
           .sentence = "The source compiles with another toolkit, and not with this one.",
           .is_last_resort = true,
           .options = other_toolkit},
          {.id = "needs-other-compiler",
           .sentence = "The source compiles with an older g++, and not with this one.",
           .is_last_resort = true,
           .options = older_compiler},
          {.id = "needs-compiler-of-its-day",
           .sentence = "The source is written for an older g++ than any that is installed.",
           .is_last_resort = true,
           .options = fetch_older_compiler},
          {.id = "unknown-tool",
           .sentence = "The build runs {}, which is not installed and which the shim cannot fetch.",
           .is_last_resort = true,
           .options = unknown_tool}};
}

}  // namespace shim
