#include "nvcc_shim/toolkits/toolkit_finder.hpp"

#include "nvcc_shim/os/environment.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/toolkits/cache_record.hpp"
#include "nvcc_shim/toolkits/nvcc_probe.hpp"
#include "nvcc_shim/toolkits/store.hpp"
#include "nvcc_shim/toolkits/view_marker.hpp"

namespace shim {
namespace {

constexpr int kAdviceSeconds = 60;

/// The entries of `parent` whose names start with `prefix`.
Paths children(const Path& parent, std::string_view prefix = "") {
  Paths paths;
  for (const auto& name : names_in(parent)) {
    if (name.starts_with(prefix)) paths.push_back(parent / name);
  }
  return paths;
}

Paths conda_environments() {
  const Path home = env("HOME");
  Paths bases{env("MAMBA_ROOT_PREFIX"), "/opt/conda"};
  if (!env("CONDA_EXE").empty()) bases.push_back(directory_of(directory_of(env("CONDA_EXE"))));
  for (const std::string_view name : {".conda", "miniconda3", "anaconda3", "miniforge3", "micromamba"}) {
    if (!home.empty()) bases.push_back(home / name);
  }
  Paths roots;
  if (!env("CONDA_PREFIX").empty()) roots.emplace_back(env("CONDA_PREFIX"));
  for (const Path& base : bases) {
    if (!path_exists(base)) continue;
    roots.push_back(base);
    append(roots, children(base / "envs"));
  }
  const std::string list = home.empty() ? "" : read_text(home / ".conda/environments.txt");
  for (const auto line : split(list, "\r\n")) {
    // mamba lists the store's environments too, even those that it did not finish.
    if (store_directory().empty() || !is_within(line, store_directory())) append_once(roots, Path(line));
  }
  return roots;
}

/// The installations of Python that `python` may stand for. pyenv, asdf and mise put a script in a directory called
/// shims, which chooses one by the working directory.
Paths prefixes_behind(const Path& python) {
  const Path parent = directory_of(directory_of(python));
  if (directory_of(python).filename() != "shims") return {parent};
  Paths prefixes = children(parent / "versions");
  append(prefixes, children(parent / "installs/python"));
  return prefixes;
}

/// NVIDIA's pip packages unpack to nvidia/cu13 under site-packages.
Paths pip_roots(const Path& shim_prefix) {
  Paths prefixes{env("VIRTUAL_ENV"), env("CONDA_PREFIX"), "/usr/local"};
  // This is the Python environment that the shim's own wheel went into.
  if (shim_prefix.native().ends_with("/libexec/nvcc-shim")) prefixes.push_back(shim_prefix.parent_path().parent_path());
  if (!env("HOME").empty()) prefixes.push_back(Path(env("HOME")) / ".local");
  if (const auto python = find_program("python3")) append(prefixes, prefixes_behind(*python));
  Paths packages{shim_prefix / "pip"};
  for (const Path& prefix : prefixes) {
    // The system's own /usr/lib is large, and pip does not install there.
    if (prefix.empty() || prefix == "/usr" || prefix == "/") continue;
    for (const Path& python : children(prefix / "lib", "python3")) {
      append_once(packages, python / "site-packages");
      append_once(packages, python / "dist-packages");
    }
  }
  Paths roots;
  for (const Path& directory : packages) append(roots, children(directory / "nvidia", "cu1"));
  return roots;
}

Paths usual_roots(const Path& shim_prefix) {
  Paths roots = children("/usr/local", "cuda");
  append(roots, children("/opt", "cuda"));
  append(roots, glob("/opt/nvidia/hpc_sdk/*/*/cuda/[0-9]*"));
  roots.emplace_back("/usr");
  append(roots, conda_environments());
  append(roots, pip_roots(shim_prefix));
  return roots;
}

/// Each place is a toolkit's root, or a directory that holds some.
Paths roots_in(const Paths& places) {
  Paths roots;
  for (const Path& place : places) {
    roots.push_back(place);
    if (path_exists(place / "bin/nvcc")) continue;
    append(roots, children(place));
    append(roots, children(place / "nvidia", "cu1"));
  }
  return roots;
}

}  // namespace

std::optional<Toolkit> ToolkitFinder::at(const Path& place) const {
  if (auto toolkit = inspect_nvcc(place / "bin/nvcc", cache_)) return toolkit;
  const bool directory = directory_exists(place);
  if (auto toolkit = inspect_nvcc(directory ? place / "nvcc" : place, cache_)) return toolkit;
  const auto marker = read_view_marker(directory ? place : directory_of(directory_of(real_path(place))));
  return marker ? inspect_nvcc(marker->nvcc, cache_) : std::nullopt;
}

std::optional<PathToolkit> ToolkitFinder::first_on_path() const {
  for (const auto& directory : search_path()) {
    const Path program = directory + "/nvcc";
    if (auto toolkit = inspect_nvcc(program, cache_)) return PathToolkit{absolute_path(program), std::move(*toolkit)};
  }
  return std::nullopt;
}

Paths ToolkitFinder::candidate_programs() const {
  Paths programs;
  for (const char* variable : kRootVariables) {
    if (!env(variable).empty()) programs.push_back(Path(env(variable)) / "bin/nvcc");
  }
  if (const auto marker = read_view_marker(prefix_)) programs.emplace_back(marker->nvcc);
  for (const auto& directory : search_path()) programs.emplace_back(directory + "/nvcc");
  for (const Path& root : search_.empty() ? usual_roots(prefix_) : roots_in(search_)) {
    programs.push_back(root / "bin/nvcc");
  }
  for (const Path& root : whole_roots(kToolkitPart)) programs.push_back(root / "bin/nvcc");
  return programs;
}

const std::vector<Toolkit>& ToolkitFinder::installed() const {
  if (installed_) return *installed_;
  auto& found = installed_.emplace();
  std::vector<std::pair<FileInfo, FileInfo>> seen;
  for (const Path& program : candidate_programs()) {
    const auto file = file_info(program);
    const auto directory = file ? file_info(directory_of(program)) : std::nullopt;
    const auto is_repeat = [&](const auto& other) {
      return other.first.is_same_file(*file) && other.second.is_same_file(*directory);
    };
    if (!directory || std::ranges::any_of(seen, is_repeat)) continue;
    seen.emplace_back(*file, *directory);
    auto toolkit = inspect_nvcc(program, cache_);
    const auto same = [&](const Toolkit& other) { return other.nvcc == toolkit->nvcc; };
    if (toolkit && std::ranges::none_of(found, same)) found.push_back(std::move(*toolkit));
  }
  std::stable_sort(found.begin(), found.end(), [](const Toolkit& a, const Toolkit& b) {
    return std::pair(a.version, a.library_count) > std::pair(b.version, b.library_count);
  });
  return found;
}

Answer ToolkitFinder::list_for_advice(Validity& validity) const {
  for (const Path& place : search_.empty() ? Paths{"/usr/local", "/opt"} : search_) validity.depends_on_file(place);
  validity.depends_on_file(store_directory());
  validity.depends_on_variables({"PATH", "CUDA_HOME", "CUDA_PATH", "CUDAToolkit_ROOT", "CONDA_PREFIX", "VIRTUAL_ENV"});
  validity.expires_in(kAdviceSeconds);
  Json list = Json::array();
  for (const Toolkit& toolkit : installed()) {
    validity.depends_on_file(toolkit.nvcc);
    if (!toolkit.answered) continue;
    Words names;
    for (const int number : toolkit.archs.numbers()) names.push_back(fmt::format("sm_{}", number));
    list.push_back(
        {{"root", toolkit.root.native()}, {"release", to_string(toolkit.version)}, {"gpus", join(names, ",")}});
  }
  return {std::move(list)};
}

std::vector<Toolkit> ToolkitFinder::for_advice() const {
  std::string key = fmt::format("advice {} {} {}", host_name(), prefix_, store_directory());
  for (const Path& place : search_) key += fmt::format(":{}", place);
  const Answer answer = cache_.get(key, [this](Validity& validity) { return list_for_advice(validity); });
  std::vector<Toolkit> toolkits;
  for (const Json& entry : answer.fields) {
    Toolkit& toolkit = toolkits.emplace_back();
    toolkit.root = entry.value("root", "");
    toolkit.answered = true;
    toolkit.version = parse_version(entry.value("release", "")).value_or(Version());
    toolkit.archs = ArchSupport(split(entry.value("gpus", ""), ","), toolkit.version);
  }
  return toolkits;
}

std::string list_toolkits(const std::vector<Toolkit>& toolkits) {
  if (toolkits.empty()) return "No toolkit was found.";
  Words entries;
  for (const Toolkit& toolkit : toolkits) entries.push_back(fmt::format("{} in {}", name_of(toolkit), toolkit.root));
  return fmt::format("Found: {}.", join(entries, ", "));
}

}  // namespace shim
