#include "nvcc_shim/cuda/host_compiler.hpp"

#include "nvcc_shim/text/strings.hpp"

namespace shim {

bool HostLimits::allow(const HostCompiler& compiler) const {
  if (compiler.family == HostCompiler::Family::other) return !compiler.is_refused;
  const auto& limit = compiler.family == HostCompiler::Family::gcc ? gcc : clang;
  return !limit || compiler.major <= *limit;
}

HostLimits read_host_limits(std::string_view host_config_h) {
  HostLimits limits;
  std::string condition;
  for (const auto line : split(host_config_h, "\n")) {
    const std::string compact = replace_all_copy(std::string(trim(line)), " ", "");
    if (compact.starts_with("#if")) condition = compact;
    // A limit whose #error was commented out no longer stops a build.
    if (!compact.starts_with("#error") || contains_any(condition, {"GRCO", "__apple"})) continue;
    if (const auto newest = leading_number(after(condition, "__GNUC__>"))) limits.gcc = newest;
    if (const auto newest = leading_number(after(condition, "__clang_major__>"))) limits.clang = newest;
    if (const auto refused = leading_number(after(condition, "__clang_major__>="))) limits.clang = *refused - 1;
  }
  return limits;
}

HostCompiler read_host_identity(std::string_view output) {
  HostCompiler compiler;
  compiler.processor = before(before(after(output, "Target: "), "\n"), "-");
  const auto gcc = leading_number(after(output, "#define __GNUC__ "));
  const auto clang = leading_number(after(output, "#define __clang_major__ "));
  // These imitate gcc or clang, but host_config.h has other tests for them.
  if (contains_any(output, {"#define __NVCOMPILER ", "#define __PGI ", "#define __ICC ", "#define __ibmxl__ ",
                            "#define __INTEL_LLVM_COMPILER ", "#define __GRCO_CLANG_COMPILER__ "})) {
    return compiler;
  }
  if (gcc || clang) compiler.family = clang ? HostCompiler::Family::clang : HostCompiler::Family::gcc;
  compiler.major = clang.value_or(gcc.value_or(0));
  return compiler;
}

std::string_view to_string(HostCompiler::Family family) {
  constexpr std::string_view names[] = {"gcc", "clang", "other"};
  return names[static_cast<size_t>(family)];
}

std::string_view to_string(HostCompiler::State state) {
  constexpr std::string_view names[] = {"missing", "incomplete", "empty wrapper", "nvcc", "silent", "working"};
  return names[static_cast<size_t>(state)];
}

std::string describe(const HostCompiler& compiler) {
  if (compiler.family == HostCompiler::Family::other) return "another compiler";
  return fmt::format("{} {}", to_string(compiler.family), compiler.major);
}

std::string describe(const HostLimits& limits) {
  Words parts;
  if (limits.gcc) parts.push_back("gcc up to " + std::to_string(*limits.gcc));
  if (limits.clang) parts.push_back("clang up to " + std::to_string(*limits.clang));
  return parts.empty() ? "any gcc or clang" : join(parts, " or ");
}

bool is_launcher_name(std::string_view name) {
  return is_one_of(name, {"ccache", "sccache", "buildcache", "distcc", "icecc", "env", "nice", "time"});
}

}  // namespace shim
