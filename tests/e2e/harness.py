"""Real toolkits, and a clean place to run the installed shim in."""

import functools
import json
import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest

REPOSITORY = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("NVCC_SHIM_TEST_BUILD", REPOSITORY / "build"))
TESTBED = Path(os.environ.get("NVCC_SHIM_TESTBED", Path.home() / ".cache/nvcc-shim-testbed"))
KERNEL = "__global__ void k(int *p) { *p = 1; }\nint main() { return 0; }\n"


def unavailable(reason):
    """Skips a test that this machine cannot run. `tests/run --all` provides everything, so there it fails."""
    if os.environ.get("NVCC_SHIM_TEST_ALL"):
        pytest.fail(reason)
    pytest.skip(f"{reason} (tests/run --all provides it)")


def from_testbed(name):
    """The directory of something that tests/testbed installs."""
    if not (TESTBED / name / ".ready").exists():
        unavailable(f"needs {name}")
    return TESTBED / name


def system_program(name):
    path = Path("/usr/bin") / name
    if not path.exists():
        unavailable(f"needs {name}")
    if name == "bwrap" and not namespaces_are_allowed():
        unavailable("needs namespaces")
    return path


@functools.cache
def namespaces_are_allowed():
    trial = ["/usr/bin/bwrap", "--dev-bind", "/", "/", "--unshare-pid", "--proc", "/proc", "true"]
    return subprocess.run(trial, capture_output=True).returncode == 0


def cuobjdump():
    """CUDA 12's where there is one, since 13's cannot read all that older toolkits write. Only 13's is on PyPI."""
    if (TESTBED / "tools/.ready").exists():
        return TESTBED / "tools/bin/cuobjdump"
    return from_testbed("cuobjdump") / "nvidia/cu13/bin/cuobjdump"


@dataclass(frozen=True)
class Toolkit:
    version: str
    root: Path
    nvcc: Path
    max_gcc: int

    def __str__(self):
        return self.version

    @property
    def release(self):
        return tuple(map(int, self.version.split(".")))

    @property
    def oldest_code(self):
        return {11: "sm_35", 12: "sm_50", 13: "sm_75"}[self.release[0]]

    @property
    def host(self):
        """The flags with which plain nvcc gets a host compiler that it supports."""
        default = int(subprocess.check_output(["/usr/bin/gcc", "-dumpversion"], text=True).split(".")[0])
        return [] if default <= self.max_gcc else ["-ccbin", str(system_program(f"g++-{self.max_gcc}"))]


@functools.cache
def all_toolkits():
    """One toolkit of each version in the testbed or on this machine, oldest first."""
    in_testbed = ":".join(map(str, sorted(TESTBED.glob("cuda-*")))) or TESTBED / "none"
    found = {}
    # pip's comes last, because its nvcc cannot link without help.
    for search in (["--search", in_testbed], [], ["--search", TESTBED / "pip-13.0"]):
        listing = subprocess.run([BUILD / "stage/bin/nvcc-shim", "toolkits", "--json", *search], capture_output=True)
        entries = json.loads(listing.stdout)["toolkits"]
        for entry in sorted(entries, key=lambda entry: not entry["root"].startswith(str(TESTBED))):
            # Debian 12 has no compiler for CUDA 11.2, so only the tests that bring one use it.
            if entry["version"] and entry["root"] != str(TESTBED / "cuda-11.2"):
                toolkit = Toolkit(entry["version"], Path(entry["root"]), Path(entry["nvcc"]), entry["max_gcc"] or 99)
                found.setdefault(toolkit.version, toolkit)
    return sorted(found.values(), key=lambda toolkit: toolkit.release)


def toolkit(version):
    """The real toolkit of one version."""
    for candidate in all_toolkits():
        if candidate.version == version:
            return candidate
    return unavailable(f"needs CUDA {version}")


def usual_toolkit(version="12.4"):
    """For a test that any toolkit can serve: that of `version` where it is installed, and otherwise the one at hand."""
    return next((candidate for candidate in all_toolkits() if candidate.version == version), any_toolkit())


def newest(major):
    """The newest toolkit of one major version."""
    candidates = [candidate for candidate in all_toolkits() if candidate.release[0] == major]
    return candidates[-1] if candidates else unavailable(f"needs CUDA {major}")


def pip_toolkit():
    root = from_testbed("pip-13.0") / "nvidia/cu13"
    return Toolkit("13.0", root, root / "bin/nvcc", 15)


def any_toolkit():
    return all_toolkits()[-1]


class Sandbox:
    """A working directory with its own home, and an environment that holds nothing of the caller's."""

    def __init__(self, root, prefix, cache):
        self.prefix = prefix
        self.dir, self.home, self.tmp = root / "work", root / "home", root / "tmp"
        for directory in (self.dir, self.home, self.tmp):
            directory.mkdir()
        self.env = {
            "PATH": "/usr/bin:/bin",
            "LC_ALL": "C",
            "HOME": str(self.home),
            "TMPDIR": str(self.tmp),
            "XDG_CACHE_HOME": str(cache),
            "NVCC_SHIM_GPUS": "none",
            "NVCC_SHIM_SEARCH": str(root / "no-toolkits"),
        }
        self.write("k.cu", KERNEL)

    def use(self, chosen):
        self.env["NVCC_SHIM_TOOLKIT"] = str(chosen.root)
        return chosen

    def let_plain_nvcc_link(self, chosen):
        """No link line is valid on pip's toolkit until its libraries are on the linker's path, by their plain names."""
        if chosen.root.parent.name == "nvidia":
            (self.home / "libcudart.so").symlink_to(next(chosen.root.glob("lib/libcudart.so.*")))
            self.env["LIBRARY_PATH"] = f"{self.home}:{chosen.root}/lib"

    def write(self, name, content, executable=False):
        path = self.dir / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        path.chmod(0o755 if executable else 0o644)
        return path

    def environment(self, changes=None):
        """The sandbox's variables with `changes` applied; None removes one."""
        return {name: str(value) for name, value in {**self.env, **(changes or {})}.items() if value is not None}

    def run(self, *argv, env=None, status=0, **options):
        """Runs a command and checks its status: a number, "fails" for any but 0, or None for no check."""
        options = {"cwd": self.dir, "timeout": 600, **options}
        if "input" not in options:
            options.setdefault("stdin", subprocess.DEVNULL)
        result = subprocess.run(
            argv, env=self.environment(env), capture_output=True, text=True, errors="surrogateescape", **options
        )
        result.output = result.stdout + result.stderr
        as_expected = result.returncode != 0 if status == "fails" else status in (None, result.returncode)
        assert as_expected, f"{argv} ended with {result.returncode}:\n{result.output[-4000:]}"
        return result

    def nvcc(self, *argv, **options):
        return self.run(self.prefix / "nvcc", *argv, **options)

    def shim(self, *argv, **options):
        return self.run(self.prefix / "bin/nvcc-shim", *argv, **options)

    def explain(self, *argv, **options):
        return json.loads(self.shim("explain", "--json", "--", *argv, **options).stdout)

    def code_in(self, binary):
        """The machine code (sm_N) and PTX (compute_N) in an object or program."""
        names = set()
        for option, form in (("-lelf", "sm_"), ("-lptx", "compute_")):
            listing = self.run(cuobjdump(), option, binary, status=None).stdout.splitlines()
            names |= {form + line.rsplit(".sm_", 1)[1].split(".")[0] for line in listing if ".sm_" in line}
        return names
