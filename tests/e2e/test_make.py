"""Makefiles: each way of finding a toolkit, hard-coded paths, and a second toolkit in /usr."""

import json
import os
import shutil
import tempfile
from pathlib import Path

import pytest
from debian_overlay import with_debian_toolkit
from harness import Sandbox, any_toolkit, system_program, toolkit, usual_toolkit
from sample_builds import (
    REJECTED,
    check_program,
    check_report,
    copy_project,
    put_first_on_path,
    toolkit_of_layout,
    with_plain_nvcc,
)

NOBODY = 65534
SYSTEM_LIBRARIES = f"-L/usr/lib/{os.uname().machine}-linux-gnu"


def test_fails_with_plain_nvcc(box):
    copy_project(box, "make")
    assert REJECTED in box.run("make", "FIND=which", env=with_plain_nvcc("11.8"), status="fails").output


@pytest.mark.parametrize(("layout", "way"), [("nvidia", "which"), ("conda", "variable"), ("pip", "realpath")])
def test_builds_under_run(box, layout, way):
    root, version = toolkit_of_layout(layout)
    copy_project(box, "make")
    box.shim("run", "--toolkit", root, "--", "make", f"FIND={way}")
    check_program(box, "app", version)


def test_after_use_the_prefix_on_path_is_enough(own_box):
    copy_project(own_box, "make")
    chosen = usual_toolkit()
    own_box.shim("use", chosen.root)
    put_first_on_path(own_box, own_box.prefix / "bin")
    own_box.run("make", "FIND=which")
    check_report(own_box.run("./app", env={"LD_LIBRARY_PATH": own_box.prefix / "lib64"}).stdout, chosen.version)


def test_debians_nvcc_is_found_on_path(box):
    copy_project(box, "make")
    assert REJECTED in with_debian_toolkit(box, "nvcc", "-arch=sm_30", "k.cu", status="fails").stderr
    with_debian_toolkit(box, box.prefix / "nvcc", "-arch=sm_30", "-c", "k.cu")
    assert "sm_35" in box.code_in("k.o")
    with_debian_toolkit(box, box.prefix / "bin/nvcc-shim", "run", "--", "make", "FIND=variable")
    check_report(with_debian_toolkit(box, "./app").stdout, "11.8")


def test_a_newer_toolkit_links_its_own_runtime_beside_debians(box):
    copy_project(box, "make")
    chosen = box.use(toolkit("12.4"))
    shim = box.prefix / "bin/nvcc-shim"
    box.nvcc("-c", "kernel.cu", "main.cpp")

    nvcc_link = ["kernel.o", "main.o", SYSTEM_LIBRARIES, "-o", "app"]
    assert "undefined reference" in with_debian_toolkit(box, chosen.nvcc, *nvcc_link, status="fails").stderr
    with_debian_toolkit(box, box.prefix / "nvcc", *nvcc_link)
    check_program(box, "app", "12.4")

    gxx_link = ["g++", "kernel.o", "main.cpp", "-lcudart", "-o", "by-gxx"]
    with_debian_toolkit(box, *gxx_link)
    assert json.loads(with_debian_toolkit(box, "./by-gxx").stdout)["headers"] == 11080
    with_debian_toolkit(box, shim, "run", "--", *gxx_link)
    check_report(with_debian_toolkit(box, "./by-gxx").stdout, "12.4")


def test_doctor_reports_debians_runtime(box):
    box.use(toolkit("12.4"))
    report = with_debian_toolkit(box, box.prefix / "bin/nvcc-shim", "doctor", "--json", status=None)
    assert "system-runtime" in [finding["id"] for finding in json.loads(report.stdout)["findings"]]


def make_with_mount(box, root, path, *before):
    copy_project(box, "make")
    run = [box.prefix / "bin/nvcc-shim", "run", "--toolkit", root, "--mount", path]
    box.run(*before, *run, "--", "make", f"CUDA_DIR={path}")


def test_mount_replaces_a_symlink_and_a_directory_for_one_command(box, tmp_path):
    chosen, parent = usual_toolkit(), tmp_path / "opt"
    (parent / "cuda-9.0").mkdir(parents=True)
    (parent / "cuda").symlink_to(chosen.root)
    (parent / "notes").write_text("kept")
    make_with_mount(box, parent / "cuda", parent / "cuda")
    check_program(box, "app", chosen.version)

    mounts = ["--mount", parent / "cuda-9.0/", "--mount", parent / "absent/cuda"]
    files = [parent / name for name in ("cuda-9.0/version.txt", "absent/cuda/version.txt", "notes")]
    shown = box.shim("run", "--toolkit", chosen.root, *mounts, "--", "cat", *files).stdout
    assert (shown.count(f"CUDA Version {chosen}"), shown.endswith("kept")) == (2, True)
    assert sorted(os.listdir(parent)) == ["cuda", "cuda-9.0", "notes"]
    assert os.listdir(parent / "cuda-9.0") == []


def test_mount_over_the_chosen_toolkit_itself(box):
    chosen = usual_toolkit()
    make_with_mount(box, chosen.root, chosen.root)
    check_program(box, "app", chosen.version)


@pytest.fixture
def public_box(prefix):
    """A sandbox, a shim and a toolkit that any user can reach."""
    with tempfile.TemporaryDirectory() as name:
        root = Path(name)
        shutil.copytree(toolkit_of_layout("pip")[0], root / "nvidia/cu13", symlinks=True)
        box = Sandbox(root, shutil.copytree(prefix, root / "shim", symlinks=True), root / "home/cache")
        root.chmod(0o755)
        yield box


def as_ordinary_user(box):
    if os.geteuid() != 0:
        return []
    for directory in (box.dir, box.home, box.tmp):
        os.chown(directory, NOBODY, NOBODY)
    return [system_program("setpriv"), f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups"]


def test_mount_of_an_absent_path_needs_no_root(public_box):
    root = public_box.dir.parent / "nvidia/cu13"
    make_with_mount(public_box, root, "/usr/local/cuda-8.0", *as_ordinary_user(public_box))
    check_program(public_box, "app", "13.0")


def test_mount_works_for_a_root_that_may_not_mount(box):
    """As in a container."""
    box.use(toolkit("12.4"))
    limited = [system_program("unshare"), "-r", system_program("setpriv"), "--bounding-set=-sys_admin"]
    run = [box.prefix / "bin/nvcc-shim", "run", "--mount", "/cuda-8.0"]
    assert "12.4" in box.run(*limited, *run, "cat", "/cuda-8.0/version.txt").stdout


def test_mount_without_bubblewrap_or_proot_names_the_package(box):
    box.use(any_toolkit())
    refusal = box.shim("run", "--mount", "/usr/local/cuda-8.0", "make", env={"PATH": box.dir}, status=1).stderr
    assert "needs bubblewrap or proot" in refusal and "install the package proot" in refusal


def test_mount_says_when_it_gets_in_the_builds_way(box):
    system_program("bwrap")
    box.use(usual_toolkit())
    assert "would hide" in box.shim("run", "--mount", box.dir, "true", status=1).stderr
    for directory in (box.dir, box.tmp):
        result = box.shim("run", "--mount", directory / "cuda", "touch", directory / "new", status=1)
        assert f"new files in '{directory}'" in result.stderr
