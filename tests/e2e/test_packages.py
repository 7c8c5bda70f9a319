"""Each package, installed as a user would, where neither the checkout nor the machine's own /opt can be seen."""

import os
import re
import shlex
import subprocess
import tarfile
import zipfile
from pathlib import Path

import pytest
from harness import BUILD, REPOSITORY, Sandbox, any_toolkit, system_program, unavailable

PREFIX = Path("/opt/nvcc-shim")
NOBODY = 65534
BROKEN_LINE = ["-arch=sm_20", "-fPIC", "-c", "k.cu", "-o", "k.o"]
VERSION = re.search(r"nvcc-shim VERSION ([\d.]+)", (REPOSITORY / "CMakeLists.txt").read_text())[1]


@pytest.fixture(scope="session")
def offline_pip(tmp_path_factory):
    """Variables with which pip finds the wheel's build backend, and asks no index."""
    directory = tmp_path_factory.mktemp("backend")
    system_program("pip3")
    command = ["/usr/bin/python3", "-m", "pip", "download", "--dest", directory, "scikit-build-core"]
    if subprocess.run(command, capture_output=True).returncode:
        unavailable("needs scikit-build-core from a package index")
    return {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(directory)}


@pytest.fixture(scope="session")
def dist(tmp_path_factory, offline_pip):
    system_program("rpmbuild")
    system_program("file")
    directory = tmp_path_factory.mktemp("dist")
    environment = {**os.environ, **offline_pip, "PATH": f"/usr/bin:{os.environ['PATH']}"}
    subprocess.run([REPOSITORY / "packaging/build", BUILD, directory], env=environment, check=True)
    return directory


def package(dist, suffix):
    (path,) = dist.glob(f"*{suffix}")
    return path


def shown_at(source, target):
    """bubblewrap's arguments for a directory that every user can reach."""
    return [word for parent in reversed(target.parents) for word in ("--dir", parent)] + ["--bind", source, target]


class Machine(Sandbox):
    """A sandbox in a mount namespace with its own /opt and package databases, and an ordinary user."""

    def __init__(self, root, *shown):
        super().__init__(root, PREFIX, root / "home/.cache")
        self.opt = root / "opt"
        self.opt.mkdir()
        self.toolkit = self.use(any_toolkit())
        root.chmod(0o755)
        self.mounts = ["--dev-bind", "/", "/", "--bind", self.opt, "/opt", "--tmpfs", "/var/log"]
        closed_to_others = [path for path in reversed(root.parents) if not path.stat().st_mode & 0o001]
        for hidden in (REPOSITORY, BUILD, Path.home(), *closed_to_others):
            self.mounts += ["--tmpfs", hidden]
        for directory in (root, self.toolkit.root, *shown):
            self.mounts += shown_at(directory, directory)
        if Path("/var/lib/dpkg").exists():
            (root / "dpkg").mkdir()
            self.mounts += ["--bind", root / "dpkg", "/var/lib/dpkg"]
        self.give_to_user(self.dir, self.home, self.tmp)

    def give_to_user(self, *paths):
        if os.getuid() == 0:
            subprocess.run(["chown", "-R", f"{NOBODY}:{NOBODY}", *paths], check=True)

    def run(self, *argv, **options):
        """Runs a command as an ordinary user."""
        user = ["setpriv", f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups"] if os.getuid() == 0 else []
        return super().run(system_program("bwrap"), *self.mounts, *user, *argv, **options)

    def as_root(self, *argv, env=None, **options):
        root = [] if os.getuid() == 0 else ["--unshare-user", "--uid", "0", "--gid", "0"]
        own = {"PATH": "/usr/sbin:/usr/bin:/sbin:/bin", "HOME": Path.home(), "XDG_CACHE_HOME": None, **(env or {})}
        return super().run(system_program("bwrap"), *root, *self.mounts, *argv, env=own, **options)

    def builds_broken_line(self, *nvcc, **options):
        (self.dir / "k.o").unlink(missing_ok=True)
        result = self.run(*nvcc, *BROKEN_LINE, **options)
        return "nvcc-shim:" in result.stderr and (self.dir / "k.o").read_bytes().startswith(b"\x7fELF")

    def fixes_old_source(self, shim, **options):
        """The remedy is a header that the package must have brought."""
        self.write("old.cu", "texture<float, 1> t;\n__global__ void k(float *p) { *p = tex1Dfetch(t, 0); }\n")
        result = self.run(shim, "fix", "--", "nvcc", "-c", "old.cu", **options)
        return "texture-references" in result.stderr and (self.dir / "old.o").exists()


@pytest.fixture
def machine(tmp_path, dist):
    dist.chmod(0o755)
    return Machine(tmp_path, dist)


def files_under(directory):
    return sorted(path.relative_to(directory) for path in directory.rglob("*"))


def test_tarball_holds_a_stripped_static_program_and_its_notices(box, dist):
    with tarfile.open(package(dist, ".tar.gz")) as archive:
        members = archive.getmembers()
        notice = archive.extractfile("nvcc-shim/share/doc/nvcc-shim/NOTICE").read().decode()
        program = box.write("nvcc", archive.extractfile("nvcc-shim/bin/nvcc").read())
    names = {member.name for member in members}
    assert {Path(name).parts[:2] for name in names - {"nvcc-shim"}} == {
        ("nvcc-shim", entry) for entry in ("nvcc", "bin", "share")
    }
    assert not [member.name for member in members if not member.issym() and member.mode & 0o022]
    assert re.search("statically linked.*, stripped", box.run("file", program).stdout)
    for library in (
        "Boost",
        "spdlog",
        "fmt",
        "nlohmann/json",
        "xxHash",
        "zlib",
        "MiniZip",
        "libstdc++",
        "libgcc",
        "glibc",
    ):
        assert library in notice
    assert set(re.findall(r"\S+\.txt", notice)) == {Path(name).name for name in names if "/licenses/" in name}


def test_tarball_works_in_a_home_directory_and_after_a_move(machine, dist):
    machine.run(machine.toolkit.nvcc, *BROKEN_LINE, status="fails")
    machine.run("tar", "-C", machine.home, "-xf", package(dist, ".tar.gz"))
    assert machine.builds_broken_line(machine.home / "nvcc-shim/nvcc")
    moved = (machine.home / "nvcc-shim").rename(machine.home / "moved")
    machine.run(moved / "bin/nvcc-shim", "use")
    assert machine.builds_broken_line(moved / "bin/nvcc", env={"NVCC_SHIM_TOOLKIT": None})
    assert machine.fixes_old_source(moved / "bin/nvcc-shim")


@pytest.mark.parametrize("suffix", [".deb", ".rpm"])
def test_system_package_installs_keeps_its_default_and_leaves_nothing(machine, dist, suffix):
    if suffix == ".deb":
        dpkg = system_program("dpkg")
        install, remove = [dpkg, "--install"], [dpkg, "--remove"]
    else:
        # The private database knows no /bin/sh.
        rpm = [system_program("rpm"), "--dbpath", machine.opt.parent / "rpm", "--nodeps"]
        install, remove = [*rpm, "--upgrade", "--replacepkgs"], [*rpm, "--erase"]
    machine.as_root(*install, package(dist, suffix))
    assert machine.builds_broken_line(PREFIX / "nvcc")

    machine.as_root(PREFIX / "bin/nvcc-shim", "use")
    # Installing again runs the scripts of an upgrade.
    machine.as_root(*install, package(dist, suffix))
    machine.run("test", "-f", PREFIX / "include/cuda_runtime.h")
    assert machine.builds_broken_line(PREFIX / "bin/nvcc", env={"NVCC_SHIM_TOOLKIT": None})

    machine.as_root(*remove, "nvcc-shim", env={"NVCC_SHIM_GPUS": "a mistake"})
    assert not (machine.opt / "nvcc-shim").exists()


def test_deb_writes_only_to_its_prefix(box, dist):
    deb = package(dist, ".deb")
    rows = [line.split() for line in box.run("dpkg-deb", "--contents", deb).stdout.splitlines()]
    assert {row[1] for row in rows} == {"root/root"}
    assert [row[5] for row in rows if not row[5].startswith(f".{PREFIX}/")] == ["./opt/"]
    assert box.run("dpkg-deb", "--field", deb, "Version", "Depends").stdout == f"Version: {VERSION}\n"


def test_rpm_writes_only_to_its_prefix_and_suits_old_systems(box, dist):
    def query(form):
        return box.run("rpm", "--query", "--package", "--queryformat", form, package(dist, ".rpm")).stdout.split()

    assert {Path(name).parts[:3] for name in query("[%{FILENAMES}\n]")} == {PREFIX.parts}
    assert set(query("[%{FILEUSERNAME} %{FILEGROUPNAME}\n]")) == {"root"}
    assert query("%{NAME} %{VERSION} %{PAYLOADCOMPRESSOR} %{PREFIXES}") == ["nvcc-shim", VERSION, "gzip", "(none)"]
    assert {name for name in query("[%{REQUIRENAME}\n]") if not name.startswith("rpmlib(")} == {"/bin/sh"}


def test_wheel_suits_every_python_and_holds_none(dist):
    wheel = package(dist, ".whl")
    assert wheel.name.startswith(f"nvcc_shim-{VERSION}-py3-none-manylinux")
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
    # The scripts of features are data, which only a build's own Python runs.
    assert not [name for name in names if name.endswith((".py", "entry_points.txt")) and "/compat/" not in name]
    assert [Path(name).name for name in names if "/scripts/" in name] == ["nvcc-shim"]


def check_pip_install(machine, *arguments, env=None):
    """Installs into an environment that has a real nvcc, builds, and uninstalls."""
    environment = machine.home / "venv"
    machine.run("/usr/bin/python3", "-m", "venv", "--without-pip", environment)
    real_nvcc = environment / "bin/nvcc"
    real_nvcc.symlink_to(machine.toolkit.nvcc)
    before = files_under(environment)
    pip = [system_program("pip3"), "--python", environment / "bin/python"]
    machine.run(*pip, "install", *arguments, env=env)

    shim = environment / "bin/nvcc-shim"
    for program in (shim, *(environment / "libexec/nvcc-shim/bin").iterdir()):
        assert program.read_bytes().startswith(b"\x7fELF") and os.access(program, os.X_OK)
    assert (environment / "libexec/nvcc-shim/share/man/man1/nvcc-shim.1").exists()
    assert (environment / "libexec/nvcc-shim/share/nvcc-shim/kernels/reduce.cu").exists()
    active = {"PATH": f"{environment}/bin:/usr/bin:/bin"}
    assert machine.builds_broken_line("nvcc-shim", "run", "--", "nvcc", env=active)
    assert machine.builds_broken_line("sh", "-c", 'eval "$(nvcc-shim env)" && nvcc "$@"', "sh", env=active)
    assert machine.fixes_old_source("nvcc-shim", env=active)

    machine.run(*pip, "uninstall", "--yes", "nvcc-shim")
    # pip leaves the empty directory.
    assert files_under(environment) == sorted([*before, Path("libexec")])
    assert real_nvcc.readlink() == machine.toolkit.nvcc


def test_wheel_installs_beside_a_real_nvcc_and_leaves_nothing(machine, dist):
    check_pip_install(machine, "--no-index", package(dist, ".whl"))


def test_git_url_installs_beside_a_real_nvcc_and_leaves_nothing(tmp_path, offline_pip):
    backend = Path(offline_pip["PIP_FIND_LINKS"])
    backend.chmod(0o755)
    machine = Machine(tmp_path, backend)
    # The working tree rather than HEAD, so that uncommitted changes are tested too.
    origin = machine.home / "origin.git"
    git = [system_program("git"), "--git-dir", origin, "--work-tree", REPOSITORY]
    subprocess.run([git[0], "init", "--quiet", "--bare", origin], check=True)
    for command in ("add --all", "-c user.name=test -c user.email= commit --quiet --message snapshot"):
        subprocess.run([*git, *shlex.split(command)], cwd=REPOSITORY, env=machine.environment(), check=True)
    machine.give_to_user(origin)
    # Without optimisation, which would double the time.
    quickly = {"SKBUILD_CMAKE_BUILD_TYPE": "None"}
    check_pip_install(machine, f"git+{origin.as_uri()}", env={**offline_pip, **quickly})
