#include "nvcc_shim/launch/tool_variables.hpp"

#include "nvcc_shim/compat/package_prefix.hpp"
#include "nvcc_shim/launch/host_wrappers.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/text/error.hpp"
#include "nvcc_shim/text/shell.hpp"
#include "nvcc_shim/toolkits/runtime_dirs.hpp"
#include "nvcc_shim/toolkits/store.hpp"

namespace shim {
namespace {

/// Puts those of `directories` that exist first in a list such as PATH.
void put_first(const char* name, const Paths& directories, Variables& variables) {
  Words entries;
  std::ranges::copy_if(directories, std::back_inserter(entries), directory_exists);
  if (entries.empty()) return;
  auto variable = std::ranges::find(variables, name, &Variable::name);
  if (variable == variables.end()) variable = variables.insert(variable, {name, std::string(env(name))});
  for (const auto& entry : entries_of_list(variable->value.value_or(""))) append_once(entries, entry);
  variable->value = list_of_entries(entries);
}

void add_package_variables(const Features& features, Variables& variables) {
  const Words names = features.parameters("package");
  for (const auto& name : names) {
    if (StorePart{{}, name}.is_whole()) continue;
    throw Error(
        fmt::format("the feature package:{0} needs {0} in the store\nhelp: nvcc-shim install --with {0}", name));
  }
  // The pkg-config of conda-forge does not know where the system keeps its files.
  if (has(names, "pkg-config")) {
    Paths directories{"/usr/share/pkgconfig"};
    for (const Path directory : system_library_dirs()) directories.push_back(directory / "pkgconfig");
    put_first("PKG_CONFIG_LIBDIR", directories, variables);
  }
  // Its mpicc would look for conda's compilers.
  if (has(names, "mpi")) append(variables, Variables{{"OMPI_CC", "gcc"}, {"OMPI_CXX", "g++"}});

  Paths prefixes = package_prefixes(features);
  if (features.has("old-opencv")) prefixes.push_back(features.folder_of("old-opencv"));
  for (const Path& prefix : prefixes) {
    put_first("PATH", {prefix / "bin"}, variables);
    put_first("PKG_CONFIG_PATH", {prefix / "lib/pkgconfig"}, variables);
    put_first("CMAKE_PREFIX_PATH", {prefix}, variables);
  }
}

bool has_real_compiler_for(const std::string& name, const Features& features) {
  return std::ranges::any_of(package_prefixes(features),
                             [&](const Path& prefix) { return path_exists(prefix / "bin" / name); });
}

/// make gives each line of a recipe to its SHELL, and this one puts the toolkit's view in place of the paths of
/// make-path.
Path write_shell_for_make(const Features& features) {
  const Words stand_ins = features.parameters("stand-in");
  const std::string shell = find_program("bash").value_or("/bin/sh");
  // The last argument is the line. The shell itself expands the variable, so the view's path needs no quoting.
  std::string script = "for line; do :; done; flags=; while [ $# -gt 1 ]; do flags=\"$flags $1\"; shift; done\n";
  for (const auto& path : features.parameters("make-path")) {
    const std::string pattern = replace_all_copy(replace_all_copy(path, ".", "[.]"), "+", "[+]");
    // A compiler that has a stand-in is found on PATH.
    const std::string in_place = has(stand_ins, base_name(path)) ? std::string(base_name(path)) : "${CUDA_HOME}";
    script +=
        fmt::format(R"(line=$(printf '%s\n' "$line" | sed -E 's#{}([^-._[:alnum:]]|$)#{}\1#g'))", pattern, in_place);
    script += "\n";
  }
  script += fmt::format("exec {} $flags \"$line\"", shell_quote(shell));
  return write_scripts({{"sh", {"/bin/sh", "-c", script, "sh"}}}) / "sh";
}

}  // namespace

void add_stand_in_for_nvidia_smi(const Gpus& gpus, Variables& variables) {
  if (gpus.empty() || find_program("nvidia-smi")) return;
  const std::string script = fmt::format(
      R"(case "$* " in *--query-gpu=compute_cap\ *) ;; *) exit 9 ;; esac
case $* in *noheader*) ;; *) echo compute_cap ;; esac
printf '%s\n' {})",
      gpu_names(gpus, " "));
  put_first("PATH", {write_scripts({{"nvidia-smi", {"/bin/sh", "-c", script, "nvidia-smi"}}})}, variables);
}

void add_tool_variables(const Features& features, Variables& variables) {
  add_package_variables(features, variables);
  for (const auto& name : features.parameters("stand-in")) {
    const std::string usual = contains(name, "++") ? "c++" : "cc";
    if (name == usual || has_real_compiler_for(name, features)) continue;
    put_first("PATH", {write_scripts({{std::string(base_name(name)), {usual}}})}, variables);
  }
  if (features.has("make-path")) {
    const std::string shell = replace_all_copy(write_shell_for_make(features).native(), " ", "\\ ");
    variables.push_back({"MAKEFLAGS", fmt::format("{} SHELL={}", env("MAKEFLAGS"), shell)});
  }
  const Words definitions = features.parameters("cmake-define");
  if (!definitions.empty()) variables.push_back({"NVCC_SHIM_INTERNAL_CMAKE_DEFINITIONS", join(definitions, ";")});
  if ((features.has("cmake-hook") || !definitions.empty()) && env("CMAKE_TOOLCHAIN_FILE").empty()) {
    variables.push_back({"CMAKE_TOOLCHAIN_FILE", features.folder_of("cmake-hook") / "toolchain.cmake"});
  }
}

}  // namespace shim
