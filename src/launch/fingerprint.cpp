#include "nvcc_shim/launch/fingerprint.hpp"

#include "nvcc_shim/driver/call_log.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/toolkits/host_probe.hpp"

namespace shim {
namespace {

/// The part of the fingerprint that is equal on machines that are set up alike, so that they can share a cache.
Words portable_fingerprint(const Context& context, const Toolkit& toolkit) {
  const Hardware& hardware = context.target_hardware();
  const Policy policy = context.policy();
  Words lines{fmt::format("release {}", toolkit.full_version), fmt::format("target {}", gpu_names(hardware.gpus)),
              fmt::format("driver {}", to_string(hardware.driver.value_or(Version()))),
              fmt::format("legacy {}", context.legacy()),
              // Under `fix`, a call may mend what a plain call would leave wrong.
              fmt::format("supervised {}", !env(kSupervisionVariable).empty()),
              fmt::format("hosts {} {} {}", policy.host_compiler, policy.nvcc_ccbin, policy.cxx)};
  for (const Setting setting :
       {Setting::gpus, Setting::arch_mode, Setting::compat, Setting::strict, Setting::skip, Setting::disable}) {
    const char* name = setting_table()[static_cast<size_t>(setting)].name;
    lines.push_back(fmt::format("{} {}", name, context.settings().text(setting)));
  }
  for (const char* name : {"NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS"}) {
    lines.push_back(fmt::format("{} {}", name, env(name)));
  }
  return lines;
}

}  // namespace

std::string size_and_time(const Path& file) {
  const FileInfo info = file_info(file).value_or(FileInfo());
  return fmt::format("{} {}", info.size, info.modified_ns / 1'000'000'000);
}

Words fingerprint_of(const Context& context, const Toolkit& toolkit) {
  Words lines = portable_fingerprint(context, toolkit);
  lines.push_back(fmt::format("toolkit {} {}", toolkit.nvcc, size_and_time(toolkit.nvcc)));
  // Any of these may stand in for the compiler that a line names.
  const Policy policy = context.policy();
  Words compilers{policy.host_compiler, policy.nvcc_ccbin, policy.cxx, "gcc"};
  append(compilers, find_host_compilers(host_processor(), toolkit));
  for (const auto& name : compilers) {
    lines.push_back(fmt::format("host {} {}", name, size_and_time(find_program(name).value_or(""))));
  }
  return lines;
}

Variables compiler_cache_variables(const Context& context, const Toolkit& toolkit) {
  // sccache adds this variable to every key. Before 0.9.1 it does not ask nvcc what a line would really run.
  constexpr const char* kSccacheKey = "SCCACHE_C_CUSTOM_CACHE_BUSTER";
  constexpr std::string_view kOurPart = "+nvcc-shim-";
  const std::string hash = stable_hash(join(portable_fingerprint(context, toolkit), "\n"));
  return {{"CCACHE_COMPILERCHECK", "nvcc-shim fingerprint %compiler%"},
          {kSccacheKey, fmt::format("{}{}{}", before(env(kSccacheKey), kOurPart), kOurPart, hash)}};
}

}  // namespace shim
