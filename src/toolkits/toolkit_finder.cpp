#include "nvcc_shim/toolkits/toolkit_finder.hpp"

#include "nvcc_shim/os/environment.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/text/path.hpp"
#include "nvcc_shim/toolkits/nvcc_probe.hpp"
#include "nvcc_shim/toolkits/store.hpp"
#include "nvcc_shim/toolkits/view_marker.hpp"

namespace shim {
namespace {

constexpr int kAdviceSeconds = 60;

/// The entries of `parent` whose names start with `prefix`.
Words children(const std::string& parent, std::string_view prefix = "") {
  Words paths;
  for (const auto& name : names_in(parent)) {
    if (name.starts_with(prefix)) paths.push_back(fmt::format("{}/{}", parent, name));
  }
  return paths;
}

Words conda_environments() {
  const std::string home(env("HOME"));
  Words bases{std::string(env("MAMBA_ROOT_PREFIX")), "/opt/conda"};
  if (!env("CONDA_EXE").empty()) bases.emplace_back(directory_of(directory_of(env("CONDA_EXE"))));
  for (const std::string_view name : {".conda", "miniconda3", "anaconda3", "miniforge3", "micromamba"}) {
    if (!home.empty()) bases.push_back(fmt::format("{}/{}", home, name));
  }
  Words roots;
  if (!env("CONDA_PREFIX").empty()) roots.emplace_back(env("CONDA_PREFIX"));
  for (const auto& base : bases) {
    if (!path_exists(base)) continue;
    roots.push_back(base);
    append(roots, children(base + "/envs"));
  }
  if (const auto list = read_file(home + "/.conda/environments.txt", size_t{1} << 20)) {
    for (const auto line : split(list->text, "\r\n")) append_once(roots, line);
  }
  return roots;
}

/// NVIDIA's pip packages unpack to nvidia/cu13 under site-packages.
Words pip_roots(const std::string& shim_prefix) {
  // The second prefix is the Python environment that the shim's own wheel went into.
  Words prefixes{std::string(env("VIRTUAL_ENV")), std::string(env("CONDA_PREFIX")), "/usr/local"};
  if (shim_prefix.ends_with("/libexec/nvcc-shim")) prefixes.emplace_back(directory_of(directory_of(shim_prefix)));
  if (!env("HOME").empty()) prefixes.push_back(fmt::format("{}/.local", env("HOME")));
  if (const auto python = find_program("python3")) prefixes.emplace_back(directory_of(directory_of(*python)));
  Words packages{shim_prefix + "/pip"};
  for (const auto& prefix : prefixes) {
    // The system's own /usr/lib is large, and pip does not install there.
    if (prefix.empty() || prefix == "/usr" || prefix == "/") continue;
    for (const auto& python : children(prefix + "/lib", "python3")) {
      append_once(packages, python + "/site-packages");
      append_once(packages, python + "/dist-packages");
    }
  }
  Words roots;
  for (const auto& directory : packages) append(roots, children(directory + "/nvidia", "cu1"));
  return roots;
}

}  // namespace

std::optional<Toolkit> ToolkitFinder::at(const std::string& place) const {
  if (auto toolkit = inspect_nvcc(place + "/bin/nvcc", cache_)) return toolkit;
  const bool directory = directory_exists(place);
  if (auto toolkit = inspect_nvcc(directory ? place + "/nvcc" : place, cache_)) return toolkit;
  const auto marker = read_view_marker(directory ? Path(place) : directory_of(directory_of(real_path(place))));
  return marker ? inspect_nvcc(marker->nvcc, cache_) : std::nullopt;
}

std::optional<PathToolkit> ToolkitFinder::first_on_path() const {
  for (const auto& directory : search_path()) {
    const auto program = directory + "/nvcc";
    if (auto toolkit = inspect_nvcc(program, cache_)) return PathToolkit{absolute_path(program), std::move(*toolkit)};
  }
  return std::nullopt;
}

Words ToolkitFinder::candidate_roots() const {
  Words roots;
  for (const auto& place : search_) {
    roots.push_back(place);
    if (path_exists(place + "/bin/nvcc")) continue;
    append(roots, children(place));
    append(roots, children(place + "/nvidia", "cu1"));
  }
  if (!search_.empty()) return roots;
  roots = children("/usr/local", "cuda");
  append(roots, children("/opt", "cuda"));
  append(roots, glob("/opt/nvidia/hpc_sdk/*/*/cuda/[0-9]*"));
  roots.emplace_back("/usr");
  append(roots, conda_environments());
  append(roots, pip_roots(prefix_));
  return roots;
}

const std::vector<Toolkit>& ToolkitFinder::installed() const {
  if (installed_) return *installed_;
  Words programs;
  for (const char* variable : kRootVariables) {
    if (!env(variable).empty()) append_once(programs, fmt::format("{}/bin/nvcc", env(variable)));
  }
  if (const auto marker = read_view_marker(prefix_)) append_once(programs, marker->nvcc);
  for (const auto& directory : search_path()) append_once(programs, directory + "/nvcc");
  for (const auto& root : candidate_roots()) append_once(programs, root + "/bin/nvcc");
  for (const Path& root : whole_roots(kToolkitPart)) append_once(programs, root / "bin/nvcc");
  auto& found = installed_.emplace();
  std::vector<std::pair<FileInfo, FileInfo>> seen;
  for (const auto& program : programs) {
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
  std::stable_sort(found.begin(), found.end(),
                   [](const Toolkit& a, const Toolkit& b) { return a.version > b.version; });
  return found;
}

std::vector<Toolkit> ToolkitFinder::for_advice() const {
  const Words lines =
      cache_.get(fmt::format("advice {} {} {}", host_name(), prefix_, join(search_, ":")), [&](Probed& probed) {
        Words dependencies = search_.empty() ? Words{"/usr/local", "/opt", "$CONDA_PREFIX", "$VIRTUAL_ENV"} : search_;
        append(dependencies, Words{"$PATH", "$CUDA_HOME", "$CUDA_PATH", "$CUDAToolkit_ROOT"});
        for (const auto& dependency : dependencies) probed.depends_on(dependency);
        probed.expires_in(kAdviceSeconds);
        Words answer;
        for (const Toolkit& toolkit : installed()) {
          probed.depends_on(toolkit.nvcc);
          std::string line = to_string(toolkit.version);
          for (const int number : toolkit.archs.numbers()) line += fmt::format(",sm_{}", number);
          if (toolkit.answered) answer.push_back(fmt::format("{} {}", line, toolkit.root));
        }
        return answer;
      });
  std::vector<Toolkit> toolkits;
  for (const auto& line : lines) {
    Toolkit& toolkit = toolkits.emplace_back();
    toolkit.root = after(line, " ");
    toolkit.answered = true;
    toolkit.version = parse_version(line).value_or(Version());
    toolkit.archs = ArchSupport(split(before(line, " "), ","), toolkit.version);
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
