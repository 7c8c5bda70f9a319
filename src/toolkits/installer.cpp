#include "nvcc_shim/toolkits/installer.hpp"

#include <unistd.h>

#include <array>
#include <cstdio>

#include "nvcc_shim/advice/needs.hpp"
#include "nvcc_shim/os/environment.hpp"
#include "nvcc_shim/os/output.hpp"
#include "nvcc_shim/text/error.hpp"
#include "nvcc_shim/text/shell.hpp"
#include "nvcc_shim/toolkits/host_probe.hpp"
#include "nvcc_shim/toolkits/part_makers.hpp"
#include "nvcc_shim/toolkits/store_editor.hpp"

namespace shim {
namespace {

constexpr int kToolkitMegabytes = 100;
constexpr int kRattlerMegabytes = 30;
constexpr uintmax_t kMegabyte = 1'000'000;
/// A package takes at least this many times its download while both it and its archive are on disk.
constexpr uintmax_t kUnpackedFactor = 3;

void tell(std::string_view text) { write_all(STDERR_FILENO, text); }

const Package& package_named(std::string_view name) {
  if (const Package* package = find_package(name)) return *package;
  std::vector<std::string_view> names;
  for (const Package& package : package_table()) names.push_back(package.name);
  throw Error(fmt::format("{} is not something that can be installed.{}\nhelp: the names are {}", in_quotes(name),
                          suggestion(name, names), join_as_list(Words(names.begin(), names.end()))));
}

/// Adds `name` to `names`, after the packages that it needs.
void add_with_needs(std::string_view name, Words& names) {
  for (const auto needed : split(package_named(name).needs, " ")) add_with_needs(needed, names);
  append_once(names, name);
}

bool comes_with(const Toolkit& toolkit, const Package& package) {
  if (package.name == kHostCompilerPackage) return false;
  const auto header = before(package.headers, " ");
  const auto library = before(package.libraries, " ");
  if (!header.empty() && !path_exists(toolkit.include_dir / header)) return false;
  return library.empty() || path_exists(toolkit.library_dir / library) ||
         path_exists(toolkit.library_dir / "stubs" / library);
}

/// Whether this machine has a g++ for a release that is not installed yet.
bool has_supported_gcc(Version version, const ProbeCache& cache) {
  HostLimits limits;
  for (const Release& release : known_releases()) {
    if (release.version >= version && !limits.gcc) limits.gcc = release.newest_gcc;
  }
  return std::ranges::any_of(find_host_compilers(host_processor(), Toolkit()), [&](const std::string& name) {
    const HostCompiler compiler = inspect_host_compiler(name, Toolkit(), cache);
    return compiler.state == HostCompiler::State::working && compiler.family == HostCompiler::Family::gcc &&
           limits.allow(compiler);
  });
}

/// Whether the user agrees on the terminal.
bool user_agrees() {
  if (::isatty(STDIN_FILENO) != 1 || ::isatty(STDERR_FILENO) != 1) {
    tell("Nothing was downloaded, as there is no terminal to ask on.\nhelp: --yes allows the download\n");
    return false;
  }
  tell("Download it? [y/N] ");
  std::array<char, 64> answer{};
  const bool answered = std::fgets(answer.data(), answer.size(), stdin) != nullptr;
  if (answered && is_one_of(to_lower_copy(std::string(trim(answer.data()))), {"y", "yes"})) return true;
  tell("Nothing was downloaded.\n");
  return false;
}

/// What one request lacks, and the means to fetch it.
class Download {
 public:
  Download(const InstallRequest& request, const ToolkitFinder& finder) : version_(request.version), finder_(finder) {
    for (const Toolkit& toolkit : finder.installed()) {
      if (toolkit.answered && toolkit.version == version_) toolkits_.push_back(toolkit);
    }
    if (request.in_use && request.in_use->version == version_) toolkits_ = {*request.in_use};
    Words wanted;
    for (const auto& name : request.with) add_with_needs(name, wanted);
    if (toolkits_.empty()) {
      refuse_old_toolkit();
      missing_.emplace_back(kToolkitPart);
      if (!has_supported_gcc(version_, finder.cache())) append_once(wanted, kHostCompilerPackage);
    }
    for (const auto& name : wanted) {
      if (!is_present(package_named(name))) missing_.push_back(name);
    }
    for (const auto& name : missing_) find_means_for(name);
  }

  bool is_empty() const { return missing_.empty(); }

  std::string description() const {
    Rows rows;
    for (const auto& name : missing_) {
      rows.push_back(
          {name == kToolkitPart ? "nvcc and the runtime" : name, size_text(bytes_of(name)), source_of(name)});
    }
    if (conda_ && conda_->is_python) {
      rows.push_back({"py-rattler, to fetch these", size_text(kRattlerMegabytes * kMegabyte), "from PyPI"});
    }
    std::string text = fmt::format("For CUDA {}, there is about {} to download into {}:\n{}", to_string(version_),
                                   size_text(total_bytes()), store_directory(), table(rows));
    if (missing_ != Words{std::string(kHostCompilerPackage)}) {
      text += "NVIDIA's licence applies to its software: https://docs.nvidia.com/cuda/eula/\n";
    }
    return text;
  }

  void carry_out() {
    const StoreEditor editor;
    check_room();
    for (const auto& name : missing_) {
      const StorePart part{version_, name};
      // Another process may have made it while this one waited.
      if (!part.is_whole()) editor.add(part, [&] { make(part); });
      tell(fmt::format("Installed {} in {}\n", name == kToolkitPart ? "CUDA " + to_string(version_) : name,
                       part.root()));
    }
  }

 private:
  void refuse_old_toolkit() const {
    if (version_ >= kFirstInstallable) return;
    throw Error(fmt::format("CUDA {} is not installed, and conda-forge has no compiler before {}\nhelp: {}",
                            to_string(version_), to_string(kFirstInstallable),
                            help_for(major_version_remedy(version_.major))));
  }

  bool is_present(const Package& package) const {
    if (StorePart{version_, std::string(package.name)}.is_whole()) return true;
    const auto has_it = [&](const Toolkit& toolkit) { return comes_with(toolkit, package); };
    return !toolkits_.empty() && std::ranges::all_of(toolkits_, has_it);
  }

  bool is_from_pypi(std::string_view name) const {
    return version_ < kFirstInstallable && name != kHostCompilerPackage;
  }

  std::string source_of(std::string_view name) const {
    if (is_from_pypi(name)) return "from PyPI";
    return name == kToolkitPart && version_ >= kFirstOnPypi ? "from conda-forge, or else PyPI" : "from conda-forge";
  }

  void find_means_for(const std::string& name) {
    if (!is_from_pypi(name)) {
      if (!conda_) conda_ = find_conda_installer();
      return;
    }
    if (version_.major != 11 || package_named(name).cuda11_wheel.empty()) {
      throw Error(
          fmt::format("{} cannot be downloaded for CUDA {}: neither conda-forge nor PyPI has it\n"
                      "help: add it with the installer or the packages that the toolkit came from",
                      name, to_string(version_)));
    }
    if (!python_) python_ = find_python_with_pip();
    if (!python_) {
      throw Error(
          "libraries for CUDA 11 come from PyPI, and no Python 3 with pip is on PATH\n"
          "help: install the package python3-pip, and try again");
    }
  }

  static uintmax_t bytes_of(std::string_view name) {
    return kMegabyte * static_cast<uintmax_t>(name == kToolkitPart ? kToolkitMegabytes : package_named(name).megabytes);
  }

  uintmax_t total_bytes() const {
    uintmax_t total = conda_ && conda_->is_python ? kRattlerMegabytes * kMegabyte : 0;
    for (const auto& name : missing_) total += bytes_of(name);
    return total;
  }

  void check_room() const {
    std::error_code unknown;
    const uintmax_t available = std::filesystem::space(store_directory(), unknown).available;
    const uintmax_t needed = total_bytes() * kUnpackedFactor;
    if (available >= needed) return;
    throw Error(
        fmt::format("{} has {} free, and this needs at least {}\n"
                    "help: make room there, or set XDG_DATA_HOME to another directory",
                    in_quotes(store_directory()), size_text(available), size_text(needed)));
  }

  /// The toolkit that the other parts are for. It is installed by now.
  Toolkit toolkit() const {
    if (!toolkits_.empty()) return toolkits_.front();
    return finder_.at(StorePart{version_, std::string(kToolkitPart)}.root()).value_or(Toolkit());
  }

  void make(const StorePart& part) const {
    if (part.name == kToolkitPart) {
      make_toolkit_part(part, conda_.value(), finder_);
    } else if (part.name == kHostCompilerPackage) {
      make_compiler_part(part, conda_.value(), toolkit());
    } else if (is_from_pypi(part.name)) {
      make_wheel_library_part(part, python_.value(), package_named(part.name));
    } else {
      make_conda_library_part(part, conda_.value(), package_named(part.name));
    }
  }

  Version version_;
  const ToolkitFinder& finder_;
  /// The installed toolkits of that release.
  std::vector<Toolkit> toolkits_;
  /// The parts to make, in order.
  Words missing_;
  std::optional<CondaInstaller> conda_;
  std::optional<Path> python_;
};

/// The parts of a release that are called `names`, or all of them. Throws Error if one is not there.
std::vector<StorePart> parts_to_remove(Version version, const Words& names) {
  std::vector<StorePart> parts;
  for (const StorePart& part : store_parts()) {
    if (part.version == version && (names.empty() || has(names, part.name))) parts.push_back(part);
  }
  const auto refuse = [&](std::string_view what) {
    throw Error(
        fmt::format("`nvcc-shim install` has not installed {} for CUDA {}, and nothing else is ever removed\n"
                    "help: `nvcc-shim toolkits` shows what it has installed",
                    what, to_string(version)));
  };
  for (const auto& name : names) {
    if (!StorePart{version, std::string(package_named(name).name)}.is_whole()) refuse(name);
  }
  if (parts.empty()) refuse("anything");
  return parts;
}

}  // namespace

InstallResult install(const InstallRequest& request, const ToolkitFinder& finder) {
  Download download(request, finder);
  if (download.is_empty()) return InstallResult::nothing_to_do;
  tell(download.description());
  if (!request.has_consent && !user_agrees()) return InstallResult::no_consent;
  download.carry_out();
  return InstallResult::installed;
}

uintmax_t uninstall(Version version, const Words& names) {
  const std::vector<StorePart> parts = parts_to_remove(version, names);
  Paths roots;
  for (const StorePart& part : parts) roots.push_back(part.root());
  const uintmax_t bytes = disk_usage(roots);
  const StoreEditor editor;
  for (const StorePart& part : parts) {
    if (part.is_whole()) editor.remove(part);
  }
  return bytes - std::min(bytes, disk_usage(roots));
}

}  // namespace shim
