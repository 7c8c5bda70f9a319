"""What earlier releases stored still works after this one is installed over it."""

import json
import os
import subprocess
from pathlib import Path

import pytest
from conftest import install
from fixing import fix, repeat
from harness import REPOSITORY, Sandbox, from_testbed, toolkit, unavailable
from sample_builds import check_program, copy_project, environment_of
from test_install import give_micromamba, online

RELEASES = ["bf88d2a", "8866ba2"]
with_fix = pytest.mark.parametrize("released", RELEASES[1:], indirect=True)
SETTINGS = "gpus = 8.6\narch-mode = cover\nskip = standard\nlog = {log}\n"


@pytest.fixture(scope="session", params=RELEASES)
def released(request):
    commit = request.param
    if subprocess.run(["git", "-C", REPOSITORY, "cat-file", "-e", commit], capture_output=True).returncode != 0:
        unavailable(f"needs commit {commit} in git's history")
    return subprocess.check_output([REPOSITORY / "tests/earlier-release", commit], text=True).strip()


@pytest.fixture
def old(tmp_path, released):
    """A sandbox in which an earlier release is installed."""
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


@with_fix
def test_remembered_remedies_a_printed_line_and_dates_that_a_kill_left(old):
    old.use(toolkit("13.0"))
    old.write("k.cu", "int main() { float f = FLT_MAX; return cudaThreadSynchronize() + f; }")
    printed = fix(old, "nvcc -c k.cu")
    (memory,) = old.home.glob(".local/state/nvcc-shim/builds/*/remedies.json")
    victim = old.write("vendor.o", "")
    memory.write_text(json.dumps(json.loads(memory.read_text()) | {"stale_files": {str(victim): 10**18}}))
    os.utime(victim, (400_000_000, 400_000_000))

    upgrade(old)
    repeat(old, printed)
    report = fix(old, "nvcc -c k.cu")
    assert (report["ok"], report["steps"], report["settings"]) == (True, [], printed["settings"])
    assert victim.stat().st_mtime_ns == 10**18


@with_fix
def test_the_store_stays_whole(old):
    online(old)
    give_micromamba(old)
    old.env["NVCC_SHIM_SEARCH"] = str(old.use(toolkit("12.8")).root)
    old.shim("install", "12.8", "--with", "nvjpeg", "--yes")
    old.write("k.cu", "#include <nvjpeg.h>\nint main() { int v; return nvjpegGetProperty(MAJOR_VERSION, &v); }")
    old.nvcc("k.cu", "-lnvjpeg", "-o", "old-app")

    upgrade(old)
    old.run("./old-app")
    assert "nvjpeg" in old.shim("install", "--list").stdout
    assert fix(old, "nvcc k.cu -lnvjpeg -o app && ./app")["attempts"] == 1
