"""Old source on a current toolkit. tests/gpu-proof runs the same programs on a GPU."""

import shutil

import pytest
from harness import REPOSITORY, system_program, toolkit

PROJECTS = REPOSITORY / "tests/projects"


@pytest.mark.parametrize("version", ["13.0", "13.2"])
def test_a_makefile_project_of_2014(box, version):
    system_program("bwrap")
    box.use(toolkit(version))
    shutil.copytree(PROJECTS / "legacy2014", box.dir, dirs_exist_ok=True)
    box.shim("run", "--mount", "/usr/local/cuda", "--", "make", status=2)
    box.shim("run", "--legacy", "--mount", "/usr/local/cuda", "--", "make", "-B")
    assert "libstdc++" not in box.run("readelf", "-d", "app").stdout


def test_every_restored_function_in_cuda_and_in_c(box):
    box.use(toolkit("13.2"))
    box.nvcc("-c", PROJECTS / "legacy_api/api.c", status="fails")
    box.nvcc("-Xcompiler=-Wall,-Wextra,-Werror", PROJECTS / "legacy_api/api.cu", env={"NVCC_SHIM_LEGACY": "1"})
    with_gcc = f'gcc -Wall -Wextra -Werror -I"$CUDA_HOME/include" {PROJECTS}/legacy_api/api.c -lcudart'
    box.shim("run", "--legacy", "--", "sh", "-c", with_gcc)


def test_modern_code_still_compiles(box):
    box.use(toolkit("13.2"))
    assert box.nvcc("-c", PROJECTS / "legacy_api/modern.cu", env={"NVCC_SHIM_LEGACY": "1"}).output == ""


def test_old_cxx_keeps_its_standard_where_no_header_objects(box):
    box.use(toolkit("13.2"))
    box.write("k.cu", "void f() throw(int);\n__global__ void k() {}\n")
    box.nvcc("-std=c++11", "-c", "k.cu", env={"NVCC_SHIM_LEGACY": "1"})


def test_nothing_changes_on_a_toolkit_that_still_has_the_features(box):
    box.use(toolkit("12.9"))
    assert box.explain("-std=c++11", "-c", "k.cu", env={"NVCC_SHIM_LEGACY": "1"})["changes"] == []
