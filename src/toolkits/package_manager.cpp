#include "nvcc_shim/toolkits/package_manager.hpp"

#include <array>
#include <span>

#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/os/foreground.hpp"
#include "nvcc_shim/os/process.hpp"
#include "nvcc_shim/text/error.hpp"
#include "nvcc_shim/text/shell.hpp"
#include "nvcc_shim/toolkits/store_editor.hpp"

namespace shim {
namespace {

/// Its interface may change with any minor release.
constexpr const char* kRattlerRequirement = "py-rattler>=0.10,<0.31";

constexpr const char* kAfterFailedDownload =
    "help: its reason is above; check the network, the free disk space, and that it exists";

/// Its arguments are py-rattler's directory, the package cache, the root, and the packages.
constexpr const char* kRattlerScript = R"(
import asyncio, os, pathlib, signal, sys
signal.signal(signal.SIGINT, signal.SIG_DFL)
sys.path.insert(0, sys.argv[1])
import rattler

async def create(cache: pathlib.Path, root: str, specs: list) -> None:
    mirror = os.environ.get("CONDA_CHANNEL_ALIAS")
    channel = mirror.rstrip("/") + "/conda-forge" if mirror else "conda-forge"
    machine = rattler.VirtualPackage.detect(rattler.VirtualPackageOverrides.from_env())
    gateway = rattler.Gateway(cache_dir=cache / "cache", show_progress=True)
    records = await rattler.solve([channel], specs, gateway=gateway, virtual_packages=machine)
    print("Fetching", len(records), "packages:", *(record.name.normalized for record in records), flush=True)
    await rattler.install(records, root, cache_dir=cache)

status = 0
try:
    asyncio.run(create(pathlib.Path(sys.argv[2]), sys.argv[3], sys.argv[4:]))
except Exception as error:
    print("py-rattler:", error, flush=True)
    status = 1
# Its threads can crash an interpreter that shuts down under them.
os._exit(status)
)";

/// Shell text that runs a program with its output in the file $2, and shows on a terminal how the folder $1 grows.
constexpr const char* kProgressScript = R"sh(
size() { du -sm "$1" 2>/dev/null | cut -f1; }
start=$(size "$1")
while [ -t 2 ] && [ -n "$start" ] && sleep 1 && now=$(size "$1") && kill -0 $$ 2>/dev/null; do
  printf '  %s MB on disk so far\r' $((${now:-0} - start)) >&2
done &
log=$2
shift 2
exec "$@" >"$log" 2>&1
)sh";

/// Runs `argv` with `assignments` added to its environment, no input, and all its output on standard error.
void run_manager(std::string_view name, const Words& assignments, const Words& argv, std::string_view wanted) {
  Words exports;
  for (const auto& assignment : assignments) exports.push_back(fmt::format("export {}; ", shell_quote(assignment)));
  Words command{"/bin/sh", "-c", join(exports, "") + R"(exec "$@" </dev/null >&2)", "sh"};
  append(command, argv);
  const Outcome outcome = run_in_foreground({command});
  if (outcome.succeeded()) return;
  if (outcome.end == Outcome::End::signalled && has(std::array{SIGINT, SIGTERM, SIGHUP}, outcome.code)) {
    throw Interrupted{outcome.code};
  }
  throw Error(
      fmt::format("{} could not install {}, and nothing of it was kept\n{}", name, wanted, kAfterFailedDownload));
}

/// The last lines of a log, as a message quotes them.
std::string quoted_end_of(const Path& log) {
  constexpr size_t kLines = 12;
  const std::string text = read_text(log);
  const auto lines = split(text, "\r\n");
  std::string end;
  for (const auto line : std::span(lines).last(std::min(kLines, lines.size()))) end += fmt::format("  | {}\n", line);
  return end;
}

/// Returns the directory that holds py-rattler, after fetching it if `python` cannot import it from there.
Path provide_rattler(const Path& python) {
  Path directory = StoreEditor::cache_directory() / "py-rattler";
  const char* test = "import sys; sys.path.insert(0, sys.argv[1]); import rattler";
  if (directory_exists(directory) && capture({{python, "-I", "-c", test, directory}}).succeeded()) return directory;
  std::filesystem::remove_all(directory);
  unpack_wheels(python, {kRattlerRequirement}, directory);
  return directory;
}

}  // namespace

std::optional<Path> find_python_with_pip() {
  Words directories = search_path();
  append_once(directories, "/usr/bin");
  for (const auto& directory : directories) {
    const Path python = absolute_path(Path(directory) / "python3");
    if (is_program(python) && capture({{python, "-I", "-c", "import pip"}}).succeeded()) return python;
  }
  return std::nullopt;
}

CondaInstaller find_conda_installer() {
  // In a shell these names are often functions, and only the variables say where the programs are.
  for (const std::string_view name : Names{"micromamba", env("MAMBA_EXE"), "mamba", "conda", env("CONDA_EXE")}) {
    if (const auto program = name.empty() ? std::nullopt : find_program(name)) return {*program};
  }
  if (const auto python = find_python_with_pip()) return {*python, true};
  throw Error(
      "downloading needs micromamba, mamba, conda, or Python 3 with pip, and none is on PATH\n"
      "help: install one of them, such as the package python3-pip, and try again");
}

void create_conda_environment(const CondaInstaller& installer, const Path& root, const Words& specs,
                              std::optional<Version> cuda) {
  const Path packages = StoreEditor::cache_directory() / "packages";
  // That folder is emptied after each download.
  const Path log = packages / "cache/output.log";
  make_directories(log.parent_path(), 0755);
  // The build may be for another machine, so this one's driver must not limit the choice.
  Words assignments{"CONDA_OVERRIDE_CUDA=" + (cuda ? to_string(*cuda) : "")};
  std::string name = installer.program.filename();
  Words argv{installer.program};
  if (installer.is_python) {
    name = "py-rattler";
    append(argv, Words{"-I", "-c", kRattlerScript, provide_rattler(installer.program), packages, root});
  } else {
    append(assignments, Words{"CONDA_PKGS_DIRS=" + packages.native(), "CONDA_REGISTER_ENVS=false"});
    // The environment must not need the cache once it is made.
    append(assignments, Words{"CONDA_ALWAYS_SOFTLINK=false", "MAMBA_ALWAYS_SOFTLINK=false",
                              "CONDA_ALLOW_SOFTLINKS=false", "MAMBA_ALLOW_SOFTLINKS=false"});
    append(argv, Words{"create", "--yes", "--prefix", root, "--override-channels", "--channel", "conda-forge"});
    // The user's pins are for the user's own environments.
    argv.emplace_back("--no-pin");
    // Its own account takes hundreds of lines, and with --quiet micromamba does not even say why it failed.
    argv.insert(argv.begin(), {"/bin/sh", "-c", kProgressScript, "sh", packages, log});
    if (name == "conda") argv.emplace_back("--no-default-packages");
  }
  append(argv, specs);
  try {
    run_manager(name, assignments, argv, specs.front());
  } catch (const Error& error) {
    if (installer.is_python) throw;
    throw Error(fmt::format("{}\n{}{}", before(error.what(), "\n"), quoted_end_of(log), kAfterFailedDownload));
  }
}

void fetch_submodule(const Path& folder) {
  const auto update = [&](Names over_https) {
    Words argv{"git", "--literal-pathspecs", "-C", folder.parent_path()};
    for (const auto start : over_https) {
      append(argv, Words{"-c", fmt::format("url.https://github.com/.insteadOf={}", start)});
    }
    append(argv, Words{"submodule", "update", "--init", "--recursive", "--", folder.filename()});
    run_manager("git", {"GIT_TERMINAL_PROMPT=0"}, argv, "the submodule " + shell_quote(folder.filename()));
  };
  try {
    // GitHub no longer serves the first of these, and the second needs a key even for a public repository.
    update({"git://github.com/", "git@github.com:"});
  } catch (const Error&) {
    // The repository may be private, and the user may have a key.
    update({});
  }
}

void unpack_wheels(const Path& python, const Words& arguments, const Path& directory) {
  // pip unpacks in TMPDIR first, which is often too small for a library.
  const Path scratch = StoreEditor::cache_directory() / "tmp";
  make_directories(scratch, 0700);
  Words argv{python, "-I", "-m", "pip", "install", "--target", directory, "--only-binary=:all:"};
  append(argv,
         Words{"--no-user", "--no-cache-dir", "--no-compile", "--no-warn-conflicts", "--disable-pip-version-check"});
  append(argv, arguments);
  run_manager("pip", {"TMPDIR=" + scratch.native(), "PIP_ROOT_USER_ACTION=ignore", "PIP_REQUIRE_VIRTUALENV=0"}, argv,
              arguments.back());
}

}  // namespace shim
