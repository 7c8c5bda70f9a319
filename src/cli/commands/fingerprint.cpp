#include "nvcc_shim/cli/command.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/os/output.hpp"
#include "nvcc_shim/text/error.hpp"
#include "nvcc_shim/text/path.hpp"
#include "nvcc_shim/text/shell.hpp"
#include "nvcc_shim/toolkits/host_probe.hpp"
#include "nvcc_shim/toolkits/nvcc_probe.hpp"

namespace shim {
namespace {

/// What ccache goes by when it is given no check.
std::string size_and_time(const std::string& path) {
  const FileInfo info = file_info(path).value_or(FileInfo());
  return fmt::format("{} {}", info.size, info.modified_ns / 1'000'000'000);
}

/// Everything outside its arguments that decides what a shim builds.
Words policy_of(const Context& context) {
  const Toolkit toolkit = context.toolkit_for_call().toolkit;
  const Hardware& hardware = context.target_hardware();
  const Policy policy = context.policy();
  Words lines{fmt::format("toolkit {} {} {}", toolkit.nvcc, toolkit.full_version, size_and_time(toolkit.nvcc)),
              fmt::format("gpus {}", gpu_names(hardware.gpus)),
              fmt::format("driver {}", to_string(hardware.driver.value_or(Version()))),
              fmt::format("legacy {}", policy.legacy_dir)};
  for (const Setting setting : {Setting::gpus, Setting::arch_mode, Setting::strict, Setting::skip, Setting::disable}) {
    lines.push_back(
        fmt::format("{} {}", setting_table()[static_cast<size_t>(setting)].name, context.settings().text(setting)));
  }
  for (const char* name : {"NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS"})
    lines.push_back(fmt::format("{} {}", name, env(name)));
  // Any of these may stand in for the compiler that a line names.
  Words compilers{policy.host_compiler, policy.nvcc_ccbin, policy.cxx, "gcc"};
  append(compilers, find_host_compilers(host_processor(), toolkit));
  for (const auto& name : compilers) {
    lines.push_back(fmt::format("host {} {}", name, size_and_time(find_program(name).value_or(""))));
  }
  return lines;
}

}  // namespace

int fingerprint_command(const Context& context, const Request& request) {
  const auto compiler = find_program(request.operands.front());
  if (!compiler) {
    throw Error(
        fmt::format("{} is not a program. Give a compiler's name or path.", in_quotes(request.operands.front())));
  }
  Words lines{size_and_time(*compiler)};
  const std::string program = real_path(*compiler);
  const bool is_shim = base_name(program) == "nvcc" && !inspect_nvcc(program, context.cache());
  if (is_shim) append(lines, policy_of(Context(installation_of(program))));
  print(join(lines, "\n") + "\n");
  return 0;
}

}  // namespace shim
