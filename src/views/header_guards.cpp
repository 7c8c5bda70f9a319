#include "nvcc_shim/views/header_guards.hpp"

#include "nvcc_shim/advice/remedy.hpp"
#include "nvcc_shim/os/data_files.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/toolkits/packages.hpp"
#include "nvcc_shim/toolkits/runtime_dirs.hpp"

namespace shim {
namespace {

constexpr std::string_view kGuardsFolder = "header-guards";

/// A compiler with a system root of its own, such as conda's, does not see the system's header.
constexpr const char* kGuardText = R"(#if __has_include_next(<{header}>)
#warning "nvcc-shim: {header} is not part of {toolkit}, so that of CUDA {major} is used. help: {help}"
#endif
#include_next <{header}>
)";

struct SystemHeaders {
  Path directory;
  /// The major version of the runtime there, if it is not the toolkit's.
  std::optional<int> other_major;
};

/// These have releases of their own, and the same headers for every CUDA.
bool is_tied_to_cuda(const Package& package) { return !is_one_of(package.name, {"cudnn", "nccl", "nvml", "nvtx"}); }

bool write_guards(const Path& directory, const Toolkit& toolkit, const std::vector<SystemHeaders>& system) {
  for (const Package& package : package_table()) {
    if (!is_tied_to_cuda(package)) continue;
    const std::string help = help_for(Remedy::add_library(std::string(package.name), toolkit.version));
    for (const auto header : split(package.headers, " ")) {
      const auto first =
          std::ranges::find_if(system, [&](const auto& each) { return path_exists(each.directory / header); });
      if (first == system.end() || !first->other_major) continue;
      const auto text = fmt::format(kGuardText, fmt::arg("header", header), fmt::arg("toolkit", name_of(toolkit)),
                                    fmt::arg("major", *first->other_major), fmt::arg("help", help));
      if (!replace_file(directory / header, text, 0644)) return false;
    }
  }
  return true;
}

/// Empty if no guard is needed, or there is no place for them. A directory never changes once it is there.
Path guards_for(const Toolkit& toolkit) {
  std::vector<SystemHeaders> system;
  std::string identity;
  for (const auto& directory : system_include_dirs()) {
    auto major = headers_major_in(directory);
    if (major == toolkit.version.major) major.reset();
    if (major) identity += stamp_of(file_info(directory));
    system.push_back({directory, major});
  }
  if (identity.empty()) return {};
  const Path data = data_home();
  if (data.empty() || contains(data.native(), ":")) return {};
  const Path guards =
      data / kGuardsFolder / fmt::format("cuda-{}-{}", to_string(toolkit.version), stable_hash(identity));
  const auto fill = [&](const Path& temporary) { return write_guards(temporary, toolkit, system); };
  return make_whole_directory(guards, fill) ? guards : Path();
}

}  // namespace

Variables header_guard_variables(const Toolkit& toolkit) {
  const Path guards = guards_for(toolkit);
  Variables variables;
  for (const char* name : {"C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"}) {
    Words entries = entries_of_list(env(name));
    const auto removed =
        std::erase_if(entries, [](const Path& entry) { return entry.parent_path().filename() == kGuardsFolder; });
    if (!guards.empty()) entries.push_back(guards);
    if (removed > 0 || !guards.empty()) variables.push_back({name, list_of_entries(entries)});
  }
  return variables;
}

}  // namespace shim
