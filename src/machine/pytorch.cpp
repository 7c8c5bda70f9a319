#include "nvcc_shim/machine/pytorch.hpp"

#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/os/process.hpp"
#include "nvcc_shim/text/path.hpp"

namespace shim {
namespace {

/// Importing torch takes seconds, so this only finds it.
constexpr const char* kLocateTorch =
    "import importlib.util as u; s = u.find_spec('torch'); print('torch:', s.submodule_search_locations[0] if s else "
    "'')";

std::optional<std::string> python_for(const Words& command) {
  if (auto program = command.empty() ? std::nullopt : find_program(command.front())) {
    if (base_name(*program).starts_with("python")) return program;
    const auto sibling = concat(directory_of(*program), "/python3");
    if (base_name(*program).starts_with("pip") && is_program(sibling)) return sibling;
  }
  auto python = find_program("python3");
  return python ? python : find_program("python");
}

}  // namespace

std::optional<int> pytorch_cuda_major(const Words& command) {
  const auto python = python_for(command);
  if (!python) return std::nullopt;
  // From /, so that a directory called torch in the project is not taken for it.
  const Outcome outcome = capture({{*python, "-c", kLocateTorch}, {}, "/"});
  const auto package = before(after(outcome.output, "torch: "), "\n");
  const auto file = package.empty() ? std::nullopt : read_file(concat(package, "/version.py"), 65536);
  if (!file) return std::nullopt;
  const auto value = after(before(after(file->text, "\ncuda"), "\n"), "=");
  return leading_number(trim(value, " '\""));
}

}  // namespace shim
