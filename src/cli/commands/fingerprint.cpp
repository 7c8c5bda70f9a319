#include "nvcc_shim/launch/fingerprint.hpp"

#include "nvcc_shim/cli/command.hpp"
#include "nvcc_shim/driver/call_log.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/os/output.hpp"
#include "nvcc_shim/text/error.hpp"
#include "nvcc_shim/text/shell.hpp"
#include "nvcc_shim/toolkits/nvcc_probe.hpp"

namespace shim {

int fingerprint_command(const Context& context, const Request& request) {
  const std::string& name = request.operands.front();
  const auto compiler = find_program(name);
  if (!compiler) throw Error(fmt::format("{} is not a program\nhelp: give a compiler's name or path", in_quotes(name)));
  Words lines{size_and_time(*compiler)};
  // The script that stands in for a host compiler is the same file for every feature.
  append(lines, context.policy().features.entries);
  if (!env(kSupervisionVariable).empty()) lines.emplace_back("supervised");
  const Path program = real_path(*compiler);
  const bool is_shim = program.filename() == "nvcc" && !inspect_nvcc(program, context.cache());
  if (is_shim) {
    const Context its_context(installation_of(program));
    append(lines, fingerprint_of(its_context, its_context.toolkit_for_call().toolkit));
  }
  print(join(lines, "\n") + "\n");
  return 0;
}

}  // namespace shim
