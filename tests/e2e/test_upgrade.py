"""What the first release stored still works after this one is installed over it."""

import json
import subprocess
from pathlib import Path

import pytest
from conftest import install
from harness import REPOSITORY, Sandbox, from_testbed, toolkit, unavailable
from sample_builds import check_program, copy_project, environment_of

RELEASE = "bf88d2a"
SETTINGS = "gpus = 8.6\narch-mode = cover\nskip = standard\nlog = {log}\n"


@pytest.fixture(scope="session")
def released():
    if subprocess.run(["git", "-C", REPOSITORY, "cat-file", "-e", RELEASE], capture_output=True).returncode != 0:
        unavailable(f"needs commit {RELEASE} in git's history")
    return subprocess.check_output([REPOSITORY / "tests/earlier-release", RELEASE], text=True).strip()


@pytest.fixture
def old(tmp_path, released):
    """A sandbox in which the first release is installed."""
    subprocess.run(["cp", "-a", released, tmp_path / "nvcc-shim"], check=True)
    return Sandbox(tmp_path, tmp_path / "nvcc-shim", tmp_path / "cache")


def upgrade(box):
    program = box.prefix / "bin/nvcc"
    before = program.read_bytes()
    install(box.prefix)
    assert program.read_bytes() != before


def is_upgraded(box, view):
    return (view / "bin/nvcc").read_bytes() == (box.prefix / "bin/nvcc").read_bytes()


def test_settings_keep_their_values_and_the_log_goes_on(old):
    log = old.dir / "calls.log"
    settings = old.home / ".config/nvcc-shim/config"
    settings.parent.mkdir(parents=True)
    settings.write_text(SETTINGS.format(log=log))
    del old.env["NVCC_SHIM_GPUS"]
    old.use(toolkit("12.4"))

    def call():
        old.nvcc("--dryrun", "-arch=sm_30", "-c", "k.cu")
        return json.loads(old.shim("config", "--json").stdout)["settings"]

    before = call()
    upgrade(old)
    after = call()
    assert {name: after[name] for name in before} == before
    first, second = map(json.loads, log.read_text().splitlines())
    assert set(first) <= set(second)
    assert second["after"] == first["after"]


def test_a_cmake_tree_and_its_program_keep_their_view(old):
    cmake, root = from_testbed("cmake-3.25") / "bin/cmake", toolkit("12.4").root
    copy_project(old, "cmake")
    old.shim("run", "--toolkit", root, "--", cmake, "-B", "build", "-DCMAKE_CUDA_ARCHITECTURES=35")
    old.run(cmake, "--build", "build")
    view = Path(environment_of(old, "--toolkit", root)["CUDA_HOME"])
    (old.dir / "build/app").rename(old.dir / "old-app")

    upgrade(old)
    check_program(old, "old-app", "12.4")
    (old.dir / "twice.cu").touch()
    old.run(cmake, "--build", "build")
    assert is_upgraded(old, view)
    for program in ("build/app", "old-app"):
        check_program(old, program, "12.4")
    assert Path(environment_of(old, "--toolkit", root)["CUDA_HOME"]) == view


def test_a_legacy_view_stays_one(old):
    settings = ["--legacy", "--toolkit", toolkit("13.0").root]
    view = Path(environment_of(old, *settings)["CUDA_HOME"])
    old.write("old.cpp", "#include <cuda_runtime.h>\nint main() { return cudaThreadSynchronize(); }\n")
    upgrade(old)
    old.run(view / "bin/nvcc", "-c", "old.cpp")
    assert is_upgraded(old, view)
    old.run("g++", "-fsyntax-only", "-I", view / "include", "old.cpp")
    assert Path(environment_of(old, *settings)["CUDA_HOME"]) == view


def test_the_default_of_use_stays_and_can_be_changed_and_cleared(old):
    old.shim("use", from_testbed("cuda-11.8"))
    (old.prefix / "bin/g++").symlink_to("/usr/bin/g++")
    upgrade(old)
    assert "release 11.8" in old.nvcc("--version").stdout
    assert (old.prefix / "lib64/stubs/libcuda.so").exists()
    assert old.shim("use", toolkit("12.4").root).stderr == ""
    assert "release 12.4" in old.nvcc("--version").stdout
    old.shim("use", "--clear")
    assert {path.name for path in old.prefix.glob("[!.]*")} == {"bin", "nvcc", "share"}
    assert {path.name for path in old.prefix.glob("bin/*")} == {"g++", "nvcc", "nvcc-shim"}
