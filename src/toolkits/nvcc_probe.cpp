#include "nvcc_shim/toolkits/nvcc_probe.hpp"

#include "nvcc_shim/cmdline/help_text.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/text/path.hpp"

namespace shim {
namespace {

using Layout = Toolkit::Layout;

constexpr std::string_view kDebianPrivateDir = "/lib/nvidia-cuda-toolkit";
constexpr size_t kMaxHeaderBytes = size_t{1} << 20;

/// The fields of a stored answer.
enum Field : size_t {
  kNvcc,
  kRoot,
  kIncludeDir,
  kLibraryDir,
  kLayout,
  kCcclDir,
  kOwnLibraries,
  kGccLimit,
  kClangLimit,
  kVersion,
  kFullVersion,
  kBrackets,
  kOptions,
  kFieldCount
};

bool has_profile(const std::string& nvcc) { return path_exists(directory_of(nvcc) / "nvcc.profile"); }

/// The real nvcc that `path` leads to, or nothing if it leads to none.
std::optional<std::string> see_through(const std::string& path, Probed& probed) {
  const std::string program = real_path(path);
  if (is_launcher_name(base_name(program)) || is_same_file(program, executable_path())) return std::nullopt;
  if (has_profile(program)) return program;
  const auto debian = fmt::format("{}{}/bin/nvcc", directory_of(directory_of(program)), kDebianPrivateDir);
  if (is_program(debian)) return real_path(debian);
  // A script can choose by the environment.
  for (const char* variable : {"$PATH", "$CUDA_HOME", "$CUDA_PATH"}) probed.depends_on(variable);
  const Outcome outcome = capture(nvcc_command(path, {"--dryrun", "-E", "-x", "cu", "/dev/null"}));
  const bool dangling = outcome.is_conclusive() && outcome.code >= 126 && outcome.code <= 127;
  if (contains(outcome.output, kProbeAnswer) || dangling) {
    if (dangling) probed.expires_in(kRetrySeconds);
    return std::nullopt;
  }
  const auto here = fmt::format("{}/nvcc", before(after(outcome.output, "#$ _HERE_="), "\n"));
  return contains(outcome.output, "#$ _HERE_=") && is_program(here) ? real_path(here).string() : program;
}

std::string first_with(const Words& directories, Names files, const std::string& otherwise) {
  for (const auto& directory : directories) {
    if (std::ranges::any_of(files, [&](auto file) { return path_exists(fmt::format("{}/{}", directory, file)); }))
      return directory;
  }
  return otherwise;
}

void find_parts(Words& fields) {
  std::string root(directory_of(directory_of(fields[kNvcc])));
  Layout layout = path_exists(root + "/conda-meta") ? Layout::conda : Layout::nvidia;
  if (directory_of(root).filename().string() == "nvidia" && base_name(root).starts_with("cu")) layout = Layout::pip;
  if (root.ends_with(kDebianPrivateDir)) {
    layout = Layout::debian;
    root.resize(root.size() - kDebianPrivateDir.size());
  }
  const std::string processor = host_processor();
  const auto target = fmt::format("{}/targets/{}-linux", root, processor);
  const auto server_target = fmt::format("{}/targets/sbsa-linux", root);
  fields[kRoot] = root;
  fields[kLayout] = to_string(layout);
  fields[kIncludeDir] =
      first_with({target + "/include", server_target + "/include"}, {"cuda_runtime.h"}, root + "/include");
  fields[kLibraryDir] =
      first_with({target + "/lib", server_target + "/lib", fmt::format("{}/lib/{}-linux-gnu", root, processor),
                  root + "/lib64", root + "/lib"},
                 {"libcudart_static.a", "libcudart.so"}, root + "/lib64");
  if (directory_exists(fields[kIncludeDir] + "/cccl")) fields[kCcclDir] = fields[kIncludeDir] + "/cccl";
  const auto profile = read_file(root + "/bin/nvcc.profile", kMaxHeaderBytes);
  const bool looks_in_lib64 = profile && contains(profile->text, "lib$(_TARGET_SIZE_)");
  fields[kOwnLibraries] = looks_in_lib64 && fields[kLibraryDir] == root + "/lib" ? "" : "yes";
}

void read_limits(Words& fields, Probed& probed) {
  for (const std::string_view name : {"/crt/host_config.h", "/host_config.h"}) {
    const auto path = fmt::format("{}{}", fields[kIncludeDir], name);
    probed.depends_on(path);
    const auto header = read_file(path, kMaxHeaderBytes);
    if (!header) continue;
    const HostLimits limits = read_host_limits(header->text);
    if (limits.gcc) fields[kGccLimit] = std::to_string(*limits.gcc);
    if (limits.clang) fields[kClangLimit] = std::to_string(*limits.clang);
    return;
  }
}

bool ask_nvcc(Words& fields) {
  const auto ask = [&](const Words& arguments) { return capture(nvcc_command(fields[kNvcc], arguments)); };
  const Outcome banner = ask({"--version"});
  const auto release = before(after(banner.output, ", release "), "\n");
  const auto version = parse_version(release);
  if (!banner.succeeded() || !version) return false;
  const Outcome help = ask({"--help"});
  const Outcome bracket = help.succeeded() ? ask({"-D[", "--version"}) : Outcome();
  if (!bracket.is_conclusive()) return false;
  fields[kVersion] = to_string(*version);
  fields[kFullVersion] = contains(release, ", V") ? trim(after(release, ", V")) : fields[kVersion];
  fields[kOptions] = summarise_help(help.output);
  fields[kBrackets] = contains(bracket.output, "Stray") ? "yes" : "";
  return true;
}

Words probe_toolkit(const std::string& path, Probed& probed) {
  // The directory tells apart conda environments, whose files are hard links to one another.
  probed.depends_on(directory_of(path));
  const auto nvcc = see_through(path, probed);
  if (!nvcc) return {};
  if (*nvcc != path) probed.depends_on(*nvcc);
  Words fields(kFieldCount);
  fields[kNvcc] = *nvcc;
  find_parts(fields);
  probed.depends_on(fields[kLibraryDir]);
  read_limits(fields, probed);
  if (!ask_nvcc(fields)) probed.expires_in(kRetrySeconds);
  return fields;
}

Toolkit toolkit_from(Words& fields) {
  Toolkit toolkit;
  toolkit.nvcc = std::move(fields[kNvcc]);
  toolkit.root = std::move(fields[kRoot]);
  toolkit.include_dir = std::move(fields[kIncludeDir]);
  toolkit.library_dir = std::move(fields[kLibraryDir]);
  toolkit.cccl_dir = std::move(fields[kCcclDir]);
  for (const Layout layout : {Layout::debian, Layout::conda, Layout::pip}) {
    if (to_string(layout) == fields[kLayout]) toolkit.layout = layout;
  }
  toolkit.finds_own_libraries = !fields[kOwnLibraries].empty();
  toolkit.host_limits = {parse_number(fields[kGccLimit]), parse_number(fields[kClangLimit])};
  toolkit.answered = !fields[kVersion].empty();
  toolkit.version = parse_version(fields[kVersion]).value_or(Version());
  toolkit.full_version = std::move(fields[kFullVersion]);
  toolkit.brackets_group = !fields[kBrackets].empty();
  toolkit.options = std::move(fields[kOptions]);
  auto names = allowed_values(toolkit.options, "gpu-code");
  toolkit.archs =
      ArchSupport(names.empty() ? allowed_values(toolkit.options, "gpu-architecture") : names, toolkit.version);
  return toolkit;
}

}  // namespace

Command nvcc_command(const std::string& nvcc, const Words& arguments) {
  Command command{{nvcc},
                  {{"NVCC_PREPEND_FLAGS", {}},
                   {"NVCC_APPEND_FLAGS", {}},
                   {"NVCC_CCBIN", {}},
                   {"LC_ALL", "C"},
                   {kProbeVariable, "1"}}};
  append(command.argv, arguments);
  return command;
}

std::optional<Toolkit> inspect_nvcc(const std::string& path, const ProbeCache& cache) {
  const auto info = file_info(path);
  if (!info || !info->is_program()) return std::nullopt;
  // With the stamp in the key, hosts that share a home directory do not displace each other's answers.
  const std::string absolute = absolute_path(path);
  Words fields = cache.get(fmt::format("nvcc {} {}", absolute, stamp_of(info)),
                           [&](Probed& probed) { return probe_toolkit(absolute, probed); });
  return fields.size() == kFieldCount ? std::optional(toolkit_from(fields)) : std::nullopt;
}

}  // namespace shim
