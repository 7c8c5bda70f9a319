#include "nvcc_shim/toolkits/nvcc_probe.hpp"

#include "nvcc_shim/cmdline/help_text.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/toolkits/cache_record.hpp"
#include "nvcc_shim/toolkits/packages.hpp"

namespace shim {
namespace {

using Layout = Toolkit::Layout;

constexpr std::string_view kDebianPrivateDir = "/lib/nvidia-cuda-toolkit";

Path profile_of(const Path& nvcc) { return directory_of(nvcc) / "nvcc.profile"; }

/// The real nvcc that `path` leads to, or nothing if it leads to none.
std::optional<Path> see_through(const Path& path, Validity& validity) {
  const Path program = real_path(path);
  if (is_launcher_name(program.filename().native()) || is_same_file(program, executable_path())) return std::nullopt;
  if (path_exists(profile_of(program))) return program;
  const Path debian = fmt::format("{}{}/bin/nvcc", directory_of(directory_of(program)), kDebianPrivateDir);
  if (is_program(debian)) return real_path(debian);
  // A script can choose by the environment.
  validity.depends_on_variables({"PATH", "CUDA_HOME", "CUDA_PATH"});
  const Outcome outcome = capture(nvcc_command(path, {"--dryrun", "-E", "-x", "cu", "/dev/null"}));
  const bool dangling = outcome.is_conclusive() && outcome.code >= 126 && outcome.code <= 127;
  if (contains(outcome.output, kProbeAnswer) || dangling) {
    if (dangling) validity.expires_in(kRetrySeconds);
    return std::nullopt;
  }
  const Path here = before(after(outcome.output, "#$ _HERE_="), "\n");
  return !here.empty() && is_program(here / "nvcc") ? real_path(here / "nvcc") : program;
}

Path first_with(const Paths& directories, Names files, const Path& otherwise) {
  for (const Path& directory : directories) {
    if (std::ranges::any_of(files, [&](auto file) { return path_exists(directory / file); })) return directory;
  }
  return otherwise;
}

/// A toolkit of which only the places are known.
Toolkit locate_parts(const Path& nvcc) {
  Toolkit toolkit;
  toolkit.nvcc = nvcc;
  Path root = directory_of(directory_of(nvcc));
  if (path_exists(root / "conda-meta")) toolkit.layout = Layout::conda;
  if (directory_of(root).filename() == "nvidia" && root.filename().native().starts_with("cu")) {
    toolkit.layout = Layout::pip;
  }
  if (root.native().ends_with(kDebianPrivateDir)) {
    toolkit.layout = Layout::debian;
    root = root.parent_path().parent_path();
  }
  const Path target = root / "targets" / (host_processor() + "-linux");
  const Path server_target = root / "targets/sbsa-linux";
  const Path multiarch = root / "lib" / (host_processor() + "-linux-gnu");
  toolkit.root = root;
  toolkit.include_dir =
      first_with({target / "include", server_target / "include"}, {"cuda_runtime.h"}, root / "include");
  toolkit.library_dir = first_with({target / "lib", server_target / "lib", multiarch, root / "lib64", root / "lib"},
                                   {"libcudart_static.a", "libcudart.so"}, root / "lib64");
  if (directory_exists(toolkit.include_dir / "cccl")) toolkit.cccl_dir = toolkit.include_dir / "cccl";
  return toolkit;
}

std::string text_of(const Path& path, Validity& validity) {
  validity.depends_on_file(path);
  return read_text(path);
}

void read_profile(Toolkit& toolkit, std::string_view profile) {
  const bool looks_in_lib64 = contains(profile, "lib$(_TARGET_SIZE_)");
  toolkit.finds_own_libraries = !looks_in_lib64 || toolkit.library_dir != toolkit.root / "lib";
  for (const auto line : split(profile, "\n")) {
    if (trim(before(line, "="), " \t?") != "compiler-bindir") continue;
    const std::string value = replace_all_copy(std::string(trim(after(line, "="))), "$(TOP)", "$(_HERE_)/..");
    toolkit.compiler_dir = replace_all_copy(value, "$(_HERE_)", directory_of(toolkit.nvcc).native());
  }
  // A value with other variables in it cannot be followed.
  if (contains(toolkit.compiler_dir.native(), "$(")) toolkit.compiler_dir.clear();
}

void look_at_libraries(Toolkit& toolkit, Validity& validity) {
  validity.depends_on_file(toolkit.library_dir);
  if (toolkit.layout == Layout::pip && !path_exists(toolkit.library_dir / "libcudart.so")) {
    toolkit.finds_own_libraries = false;
  }
  for (const Package& package : package_table()) {
    if (!package.headers.empty() && path_exists(toolkit.include_dir / before(package.headers, " "))) {
      ++toolkit.library_count;
    }
  }
}

/// Leaves `toolkit` as it is if nvcc hangs or crashes.
void ask_nvcc(Toolkit& toolkit) {
  const auto ask = [&](const Words& arguments) { return capture(nvcc_command(toolkit.nvcc, arguments)); };
  const Outcome banner = ask({"--version"});
  const auto release = before(after(banner.output, ", release "), "\n");
  const auto version = parse_version(release);
  if (!banner.succeeded() || !version) return;
  const Outcome help = ask({"--help"});
  const Outcome bracket = help.succeeded() ? ask({"-D[", "--version"}) : Outcome();
  if (!bracket.is_conclusive()) return;
  toolkit.answered = true;
  toolkit.version = *version;
  toolkit.full_version = contains(release, ", V") ? trim(after(release, ", V")) : to_string(*version);
  toolkit.options = summarise_help(help.output);
  toolkit.brackets_group = contains(bracket.output, "Stray");
}

/// A field that has its usual value is left out, since every call parses the answer.
Answer answer_for(const Toolkit& toolkit) {
  const auto within_root = [&](const Path& path) { return path.lexically_relative(toolkit.root).native(); };
  Json fields{{"root", toolkit.root.native()},
              {"nvcc", within_root(toolkit.nvcc)},
              {"include", within_root(toolkit.include_dir)},
              {"lib", within_root(toolkit.library_dir)},
              {"layout", std::string(to_string(toolkit.layout))},
              {"libraries", toolkit.library_count}};
  if (!toolkit.cccl_dir.empty()) fields["has_cccl"] = true;
  if (!toolkit.compiler_dir.empty()) fields["compiler_dir"] = toolkit.compiler_dir.native();
  if (!toolkit.finds_own_libraries) fields["finds_own_libraries"] = false;
  if (toolkit.host_limits.gcc) fields["max_gcc"] = *toolkit.host_limits.gcc;
  if (toolkit.host_limits.clang) fields["max_clang"] = *toolkit.host_limits.clang;
  if (toolkit.brackets_group) fields["brackets_group"] = true;
  if (toolkit.answered) {
    fields["release"] = to_string(toolkit.version);
    fields["version"] = toolkit.full_version;
  }
  return {std::move(fields), toolkit.options};
}

Toolkit toolkit_from(Answer answer) {
  const Json& fields = answer.fields;
  Toolkit toolkit;
  toolkit.root = fields.value("root", "");
  toolkit.nvcc = toolkit.root / fields.value("nvcc", "");
  toolkit.include_dir = toolkit.root / fields.value("include", "");
  toolkit.library_dir = toolkit.root / fields.value("lib", "");
  const std::string layout_name = fields.value("layout", "");
  for (const Layout layout : {Layout::debian, Layout::conda, Layout::pip}) {
    if (to_string(layout) == layout_name) toolkit.layout = layout;
  }
  toolkit.library_count = fields.value("libraries", 0);
  if (fields.value("has_cccl", false)) toolkit.cccl_dir = toolkit.include_dir / "cccl";
  toolkit.compiler_dir = fields.value("compiler_dir", "");
  toolkit.finds_own_libraries = fields.value("finds_own_libraries", true);
  if (fields.contains("max_gcc")) toolkit.host_limits.gcc = fields.value("max_gcc", 0);
  if (fields.contains("max_clang")) toolkit.host_limits.clang = fields.value("max_clang", 0);
  toolkit.brackets_group = fields.value("brackets_group", false);
  toolkit.answered = fields.contains("release");
  toolkit.version = parse_version(fields.value("release", "")).value_or(Version());
  toolkit.full_version = fields.value("version", "");
  toolkit.options = std::move(answer.text);
  auto names = allowed_values(toolkit.options, "gpu-code");
  if (names.empty()) names = allowed_values(toolkit.options, "gpu-architecture");
  toolkit.archs = ArchSupport(names, toolkit.version);
  return toolkit;
}

/// Empty if `path` leads to no toolkit.
Answer probe_toolkit(const Path& path, Validity& validity) {
  // The directory tells apart conda environments, whose files are hard links to one another.
  validity.depends_on_file(directory_of(path));
  const auto nvcc = see_through(path, validity);
  if (!nvcc) return {};
  if (*nvcc != path) validity.depends_on_file(*nvcc);
  Toolkit toolkit = locate_parts(*nvcc);
  read_profile(toolkit, text_of(profile_of(*nvcc), validity));
  look_at_libraries(toolkit, validity);
  const Path host_config = host_config_of(toolkit.include_dir);
  toolkit.host_limits = read_host_limits(text_of(host_config, validity));
  ask_nvcc(toolkit);
  if (!toolkit.answered) validity.expires_in(kRetrySeconds);
  return answer_for(toolkit);
}

}  // namespace

Path host_config_of(const Path& include_dir) {
  const Path current = include_dir / "crt/host_config.h";
  const Path old = include_dir / "host_config.h";
  return !path_exists(current) && path_exists(old) ? old : current;
}

Command nvcc_command(const Path& nvcc, const Words& arguments) {
  Command command{{nvcc},
                  {{"NVCC_PREPEND_FLAGS", {}},
                   {"NVCC_APPEND_FLAGS", {}},
                   {"NVCC_CCBIN", {}},
                   {"LC_ALL", "C"},
                   {kProbeVariable, "1"}}};
  append(command.argv, arguments);
  return command;
}

std::optional<Toolkit> inspect_nvcc(const Path& path, const ProbeCache& cache) {
  const auto info = file_info(path);
  if (!info || !info->is_program()) return std::nullopt;
  // With the stamp in the key, hosts that share a home directory do not displace each other's answers.
  const Path absolute = absolute_path(path);
  Answer answer = cache.get(fmt::format("nvcc {} {}", absolute, stamp_of(info)),
                            [&](Validity& validity) { return probe_toolkit(absolute, validity); });
  if (answer.fields.empty()) return std::nullopt;
  return toolkit_from(std::move(answer));
}

}  // namespace shim
