#include "nvcc_shim/toolkits/part_makers.hpp"

#include "nvcc_shim/compat/package_prefix.hpp"
#include "nvcc_shim/os/environment.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/os/messages.hpp"
#include "nvcc_shim/os/process.hpp"
#include "nvcc_shim/text/error.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

namespace fs = std::filesystem;

/// Before it, nvcc cannot compile the <functional> of gcc 11, though it lets that compiler through.
constexpr Version kFirstToCompileGcc11Headers{11, 6};

/// Conda's gcc sees only its own copy of the C library. This script makes it see the system's headers and libraries,
/// as the system's gcc does, so that its objects link with theirs. The newest C++ library, which is in lib/, serves
/// objects of any g++.
constexpr const char* kCompilerScript = R"(#!/bin/sh
# Written by nvcc-shim: conda's compiler, with the headers and libraries of this system.
root={root}
if [ -e /usr/include/features.h ]; then
  set -- --sysroot=/ -B/usr/lib/{multiarch} -B/usr/lib64 "$@" -idirafter /usr/include/{multiarch}
fi
exec "$root/bin/{program}" -specs="$root/nvcc-shim.specs" "$@" -L"$root/lib"
)";

/// Lets the linker find the libraries that the system's own libraries need.
constexpr const char* kCompilerSpecs = "*link:\n+ -rpath-link /usr/lib/{0}:/lib/{0}:/usr/lib64\n\n";

[[noreturn]] void reject_download(const StorePart& part, std::string_view fault) {
  const std::string purpose = part.is_of_cuda() ? " for CUDA " + to_string(part.version) : "";
  throw Error(fmt::format("the {} that was fetched{} {}, so it was not kept\nhelp: try again, or try another release",
                          part.name, purpose, fault));
}

/// "linux-64", as in the names of conda's compiler packages.
std::string conda_platform() { return "linux-" + replace_all_copy(host_processor(), "x86_64", "64"); }

void write_part_file(const Path& path, std::string_view text, unsigned mode) {
  if (replace_file(path, text, mode)) return;
  throw Error(fmt::format("cannot write {}: {}\nhelp: make room there", in_quotes(path), last_system_error()));
}

void check_library(const StorePart& part, const Package& package) {
  const bool has_headers = !package.headers.empty();
  const auto file = before(has_headers ? package.headers : package.libraries, " ");
  const auto pattern = fmt::format("{}/{{.,targets/*}}/{}/{}", escape_pattern(part.root().native()),
                                   has_headers ? "include" : "{lib,lib/stubs}", file);
  if (glob(pattern).empty()) reject_download(part, fmt::format("has no {}", file));
}

/// Links `link` to `target` unless that name is taken.
void link_if_free(const Path& target, const Path& link) {
  std::error_code taken;
  fs::create_symlink(target, link, taken);
}

/// Moves the files of NVIDIA's wheels into `root`, as a toolkit has them. Their licences stay in `root`/wheels.
void lay_out_wheels(const Path& python, const Words& arguments, const Path& root) {
  const Path wheels = root / "wheels";
  unpack_wheels(python, arguments, wheels);
  for (const Path directory : glob(escape_pattern(wheels.native()) + "/nvidia/*/{bin,include,lib,nvvm}")) {
    fs::remove(directory / "__init__.py");
    fs::rename(directory, root / directory.filename());
  }
  fs::remove_all(wheels / "nvidia");
  // A wheel has only the names that a program loads, and not those that a linker looks for.
  for (const auto& name : names_in(root / "lib")) {
    if (contains(name, ".so.")) link_if_free(name, root / "lib" / fmt::format("{}.so", before(name, ".so.")));
  }
}

void fetch_toolkit(const StorePart& part, const CondaInstaller& conda) {
  const std::string version = to_string(part.version);
  const Path root = part.root();
  try {
    create_conda_environment(conda, root, {"cuda-nvcc-impl=" + version, "cuda-version=" + version}, part.version);
  } catch (const Error&) {
    const auto python = part.version >= kFirstOnPypi ? find_python_with_pip() : std::nullopt;
    if (!python) throw;
    report(Verbosity::warn, fmt::format("CUDA {} could not be had from conda-forge, so PyPI is tried", version));
    fs::remove_all(root);
    lay_out_wheels(*python, {fmt::format("cuda-toolkit[nvcc,crt,nvvm,cudart,cccl]=={}.*", version)}, root);
    // The nvcc.profile of the earlier releases looks there.
    link_if_free("lib", root / "lib64");
  }
}

/// `releases` is a condition of conda, such as <13.
void fetch_compiler(const StorePart& part, const CondaInstaller& conda, const std::string& releases) {
  const Path root = part.root();
  create_conda_environment(conda, root, {"gxx_impl_" + conda_platform() + releases}, std::nullopt);

  const std::string multiarch = host_processor() + "-linux-gnu";
  write_part_file(root / "nvcc-shim.specs", fmt::format(kCompilerSpecs, multiarch), 0644);
  for (const char* driver : {"gcc", "g++"}) {
    const auto program = fmt::format("{}-conda-linux-gnu-{}", host_processor(), driver);
    write_part_file(root / "bin" / driver,
                    fmt::format(kCompilerScript, fmt::arg("root", shell_quote(root)), fmt::arg("multiarch", multiarch),
                                fmt::arg("program", program)),
                    0755);
  }

  const TemporaryDirectory scratch;
  const Path source = scratch.path() / "check.cpp";
  write_part_file(source, "#include <string>\nint main() { return std::stoi(\"0\"); }\n", 0600);
  const Outcome built = capture({{root / "bin/g++", source, "-o", root / "check"}, {}, "", std::chrono::minutes(2)});
  if (!built.succeeded() || !capture({{root / "check"}}).succeeded()) {
    reject_download(part, fmt::format("cannot build a program that runs here ({})", before(built.output, "\n")));
  }
  fs::remove(root / "check");
}

}  // namespace

void make_toolkit_part(const StorePart& part, const CondaInstaller& conda, const ToolkitFinder& finder) {
  fetch_toolkit(part, conda);
  const auto toolkit = finder.at(part.root());
  if (!toolkit || toolkit->version != part.version || !path_exists(toolkit->include_dir / "cuda_runtime.h")) {
    reject_download(part, "does not work on this machine");
  }
}

void make_compiler_part(const StorePart& part, const CondaInstaller& conda, const Toolkit& toolkit) {
  std::optional<int> newest = toolkit.host_limits.gcc;
  if (toolkit.version < kFirstToCompileGcc11Headers) newest = std::min(newest.value_or(10), 10);
  fetch_compiler(part, conda, newest ? fmt::format("<{}", *newest + 1) : "");
}

void make_numbered_compiler_part(const StorePart& part, const CondaInstaller& conda) {
  const std::string_view release = after(part.name, "-");
  fetch_compiler(part, conda, fmt::format("={}", release));
  const Path shown = part.root() / kShownFolder / "bin";
  fs::create_directories(shown);
  for (const char* driver : {"gcc", "g++"}) {
    fs::create_symlink(part.root() / "bin" / driver, shown / fmt::format("{}-{}", driver, release));
  }
}

void make_conda_library_part(const StorePart& part, const CondaInstaller& conda, const Package& package) {
  // A library of an earlier minor release serves too, and conda-forge can be a release behind NVIDIA.
  const auto releases = fmt::format("cuda-version>={0},<{0}.{1}", part.version.major, part.version.minor + 1);
  create_conda_environment(conda, part.root(), {std::string(package.conda), releases}, part.version);
  check_library(part, package);
}

void make_wheel_library_part(const StorePart& part, const Path& python, const Package& package) {
  const Path root = part.root();
  lay_out_wheels(python, {"--no-deps", std::string(package.cuda11_wheel)}, root);
  // A library looks beside itself for those that it needs.
  for (const auto needed : split(package.needs, " ")) {
    const Path directory = StorePart{part.version, std::string(needed)}.root() / "lib";
    for (const auto& name : names_in(directory)) link_if_free(directory / name, root / "lib" / name);
  }
  check_library(part, package);
}

}  // namespace shim
