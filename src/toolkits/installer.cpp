#include "nvcc_shim/toolkits/installer.hpp"

#include <unistd.h>

#include <array>
#include <cstdio>

#include "nvcc_shim/advice/needs.hpp"
#include "nvcc_shim/os/environment.hpp"
#include "nvcc_shim/os/messages.hpp"
#include "nvcc_shim/os/output.hpp"
#include "nvcc_shim/text/error.hpp"
#include "nvcc_shim/text/shell.hpp"
#include "nvcc_shim/toolkits/host_probe.hpp"
#include "nvcc_shim/toolkits/other_packages.hpp"
#include "nvcc_shim/toolkits/package_maker.hpp"
#include "nvcc_shim/toolkits/part_makers.hpp"
#include "nvcc_shim/toolkits/store_editor.hpp"
#include "nvcc_shim/toolkits/system_packages.hpp"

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
  for (const OtherPackage& package : other_package_table()) names.push_back(package.name);
  throw Error(fmt::format(
      "{} is not something that can be installed.{}\nhelp: the names are {}. Write "
      "{}NAME for any other package of conda-forge.",
      in_quotes(name), suggestion(name, names), join_as_list(Words(names.begin(), names.end())), kUnlistedPrefix));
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
  Download(const InstallRequest& request, const ToolkitFinder& finder)
      : request_(request), version_(request.version.value_or(Version())), finder_(finder) {
    if (request.version) add_parts_of_cuda();
    for (const auto& [name, file] : request.other_packages) {
      if (!StorePart{{}, name}.is_whole()) missing_.push_back({{}, name});
    }
    for (const StorePart& part : missing_) find_means_for(part);
  }

  bool is_empty() const { return missing_.empty() && request_.submodules.empty(); }

  std::string description() const {
    Rows rows;
    Words others;
    bool has_part_of_nvidia = false;
    for (const StorePart& part : missing_) {
      rows.push_back(
          {title_of(part), bytes_of(part) == 0 ? "size unknown" : size_text(bytes_of(part)), source_of(part)});
      if (!part.is_of_cuda()) others.emplace_back(find_other_package(part.name)->name);
      if (part.is_of_cuda() && part.name != kHostCompilerPackage) has_part_of_nvidia = true;
    }
    if (conda_ && conda_->is_python) {
      rows.push_back({"py-rattler, to fetch these", size_text(kRattlerMegabytes * kMegabyte), "from PyPI"});
    }
    for (const Path& folder : request_.submodules) {
      rows.push_back({"the submodule " + shell_quote(folder.lexically_proximate(real_path("."))), "size unknown",
                      "by git, into the project"});
    }
    std::string text = heading() + table(rows);
    if (has_part_of_nvidia) text += "NVIDIA's licence applies to its software: https://docs.nvidia.com/cuda/eula/\n";
    const std::string command = system_install_command(others, read_text("/etc/os-release"));
    if (!command.empty()) text += fmt::format("With root, the system's own packages serve too: {}\n", command);
    return text;
  }

  void carry_out() {
    for (const Path& folder : request_.submodules) fetch_submodule(folder);
    if (missing_.empty()) return;
    const StoreEditor editor;
    check_room();
    size_t number = 0;
    for (const StorePart& part : missing_) {
      tell(fmt::format("[{}/{}] Downloading {}\n", ++number, missing_.size(), title_of(part)));
      try {
        // Another process may have made it while this one waited.
        if (!part.is_whole()) editor.add(part, [&] { make(part); });
        tell(fmt::format("Installed {} in {}\n", part.name == kToolkitPart ? "CUDA " + to_string(version_) : part.name,
                         part.root()));
      } catch (const Error& error) {
        if (part.is_of_cuda() || request_.other_packages.at(part.name).empty()) throw;
        report(Verbosity::warn, before(error.what(), "\n"));
      }
    }
  }

 private:
  void add_parts_of_cuda() {
    for (const Toolkit& toolkit : finder_.installed()) {
      if (toolkit.answered && toolkit.version == version_) toolkits_.push_back(toolkit);
    }
    if (request_.in_use && request_.in_use->version == version_) toolkits_ = {*request_.in_use};

    Words wanted;
    for (const auto& name : request_.with) add_with_needs(name, wanted);
    if (toolkits_.empty()) {
      refuse_old_toolkit();
      missing_.push_back({version_, std::string(kToolkitPart)});
      if (!has_supported_gcc(version_, finder_.cache())) append_once(wanted, kHostCompilerPackage);
    }
    for (const auto& name : wanted) {
      if (!is_present(package_named(name))) missing_.push_back({version_, name});
    }
  }

  std::string heading() const {
    if (total_bytes() == 0) return "There is this to download:\n";
    const std::string start =
        missing_.front().is_of_cuda() ? fmt::format("For CUDA {}, there", to_string(version_)) : "There";
    return fmt::format("{} is about {} to download into {}:\n", start, size_text(total_bytes()), store_directory());
  }

  static std::string title_of(const StorePart& part) {
    return part.name == kToolkitPart ? "nvcc and the runtime" : part.name;
  }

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

  static bool is_from_pypi(const StorePart& part) {
    return part.is_of_cuda() && part.version < kFirstInstallable && part.name != kHostCompilerPackage;
  }

  std::string source_of(const StorePart& part) const {
    if (is_from_pypi(part)) return "from PyPI";
    if (part.name.starts_with(kUnlistedPrefix)) return "from conda-forge, if that has it";
    return part.name == kToolkitPart && version_ >= kFirstOnPypi ? "from conda-forge, or else PyPI"
                                                                 : "from conda-forge";
  }

  void find_means_for(const StorePart& part) {
    const std::string& name = part.name;
    if (!is_from_pypi(part)) {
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

  static uintmax_t bytes_of(const StorePart& part) {
    const std::string& name = part.name;
    if (!part.is_of_cuda()) return kMegabyte * static_cast<uintmax_t>(find_other_package(name)->megabytes);
    return kMegabyte * static_cast<uintmax_t>(name == kToolkitPart ? kToolkitMegabytes : package_named(name).megabytes);
  }

  uintmax_t total_bytes() const {
    uintmax_t total = conda_ && conda_->is_python ? kRattlerMegabytes * kMegabyte : 0;
    for (const StorePart& part : missing_) total += bytes_of(part);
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
    if (gcc_release_of(part.name)) {
      make_numbered_compiler_part(part, conda_.value());
    } else if (!part.is_of_cuda()) {
      make_other_package_part(part, conda_.value(), request_.other_packages.at(part.name));
    } else if (part.name == kToolkitPart) {
      make_toolkit_part(part, conda_.value(), finder_);
    } else if (part.name == kHostCompilerPackage) {
      make_compiler_part(part, conda_.value(), toolkit());
    } else if (is_from_pypi(part)) {
      make_wheel_library_part(part, python_.value(), package_named(part.name));
    } else {
      make_conda_library_part(part, conda_.value(), package_named(part.name));
    }
  }

  const InstallRequest& request_;
  Version version_;
  const ToolkitFinder& finder_;
  /// The installed toolkits of that release.
  std::vector<Toolkit> toolkits_;
  /// The parts to make, in order.
  std::vector<StorePart> missing_;
  std::optional<CondaInstaller> conda_;
  std::optional<Path> python_;
};

}  // namespace

InstallResult install(const InstallRequest& request, const ToolkitFinder& finder) {
  Download download(request, finder);
  if (download.is_empty()) return InstallResult::nothing_to_do;
  tell(download.description());
  if (!request.has_consent && !user_agrees()) return InstallResult::no_consent;
  download.carry_out();
  return InstallResult::installed;
}

std::vector<StorePart> parts_to_remove(std::optional<Version> version, const Words& names) {
  const auto refuse = [&](std::string_view what) {
    throw Error(
        fmt::format("`nvcc-shim install` has not installed {}{}, and nothing else is ever removed\n"
                    "help: `nvcc-shim install --list` shows what it has installed",
                    what, version ? " for CUDA " + to_string(*version) : ""));
  };
  std::vector<StorePart> parts;
  for (const auto& name : names) {
    const bool is_of_cuda = find_other_package(name) == nullptr;
    if (is_of_cuda && !version) {
      throw Error(fmt::format(
          "{0} belongs to a release of CUDA\nhelp: name that too, as in `nvcc-shim uninstall 12.8 --only {0}`",
          package_named(name).name));
    }
    parts.push_back(is_of_cuda ? StorePart{version.value_or(Version()), std::string(package_named(name).name)}
                               : StorePart{{}, name});
    if (!parts.back().is_whole()) refuse(name);
  }
  for (const StorePart& part : store_parts()) {
    if (names.empty() && part.version == version) parts.push_back(part);
  }
  if (parts.empty()) refuse("anything");
  return parts;
}

uintmax_t uninstall(const std::vector<StorePart>& parts) {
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
