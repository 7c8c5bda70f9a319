"""Source for old GPUs keeps its meaning. tests/gpu-proof runs the same programs on a GPU."""

import re
import shutil

import pytest
from fixing import fix, install
from harness import REPOSITORY, cuobjdump, newest, pip_toolkit, toolkit

PROGRAMS = REPOSITORY / "tests/projects/old_gpus"
SHUFFLE = "__global__ void k(int* p) { *p = __shfl_down(*p, 1); }\nint main() {}\n"


@pytest.fixture
def cuda_13(box):
    shutil.copytree(PROGRAMS, box.dir, dirs_exist_ok=True)
    return install(box, toolkit("13.0"))


def ptx_in(box, binary):
    return box.run(cuobjdump(), "-ptx", binary).stdout


def ptx_target(box, binary):
    return re.search(r"^\.target (sm_\d+)", ptx_in(box, binary), flags=re.M)[1]


@pytest.mark.parametrize("find_toolkit", [lambda: newest(13), pip_toolkit], ids=["newest", "pip"])
def test_the_drop_in_keeps_lock_step_warps(box, find_toolkit):
    box.use(find_toolkit())
    box.write("k.cu", SHUFFLE)
    box.nvcc("-arch=sm_35", "-rdc=true", "-c", "k.cu", env={"NVCC_SHIM_LAUNCHER": "ccache"})
    assert ptx_target(box, "k.o") == "sm_60"
    box.nvcc("-arch=sm_35", "k.o", env={"HOME": None})
    box.nvcc("-arch=sm_35", "-c", "k.cu", env={"HOME": None})
    assert "__shfl_down" in box.nvcc("-arch=sm_70", "-c", "k.cu", status="fails").stderr


@pytest.mark.parametrize("flags", ["-arch=sm_60 -dlto", "-gencode=arch=compute_60,code=lto_60"])
def test_lock_step_warps_go_before_link_time_optimisation(box, cuda_13, flags):
    box.write("k.cu", SHUFFLE)
    box.nvcc(*flags.split(), "-dc", "k.cu")
    assert ptx_target(box, "k.o") == "sm_60"
    box.nvcc("-arch=sm_60", "-dlto", "k.o")
    assert "sm_90" in box.code_in("a.out")


def test_lock_step_warps_with_cmake(box, cuda_13):
    box.write("k.cu", SHUFFLE)
    box.write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.18)\nproject(p CUDA)\nadd_executable(k k.cu)\n")
    box.run("cmake", "-B", "b", f"-DCMAKE_CUDA_COMPILER={box.prefix}/nvcc", "-DCMAKE_CUDA_ARCHITECTURES=52;61")
    box.run("cmake", "--build", "b")
    assert ptx_target(box, "b/k") == "sm_61"


def test_fix_lowers_only_the_files_that_need_it(box, cuda_13):
    box.write("old.cu", SHUFFLE)
    box.write("new.cu", "__global__ void k(volatile int* p) { p[0] = 1; p[2] = __reduce_add_sync(~0u, p[1]); }")
    report = fix(box, "for f in old new pointer_sum; do nvcc -arch=sm_90 -c $f.cu; done")
    assert report["settings"] == {"compat": "old-warps@old.cu,old-warps@pointer_sum.cu"}
    assert [ptx_target(box, f"{name}.o") for name in ("old", "new", "pointer_sum")] == ["sm_61", "sm_90", "sm_61"]


def test_code_for_newer_gpus_is_never_dropped(box, cuda_13):
    report = fix(box, "nvcc -arch=sm_90 -c guarded.cu")
    assert (report["verdict"], report["settings"]) == ("doubtful", {})
    assert "redux" in ptx_in(box, "guarded.o")


def test_source_that_needs_more_than_its_line_names_still_builds(box, cuda_13):
    box.write("k.cu", "__global__ void k() { __nanosleep(1); }")
    assert fix(box, "nvcc -arch=sm_61 -c k.cu")["settings"] == {"compat": "new-warps@k.cu"}


@pytest.mark.parametrize("version", ["12.4", "13.0"])
def test_a_raised_line_keeps_its_branch_and_its_symbol_names(box, cuda_13, version):
    box.use(toolkit(version))
    box.nvcc("-arch=sm_35", "-c", "arch_ladder.cu", "wrapped_symbol.cu")
    assert "ld.global.nc" in ptx_in(box, "arch_ladder.o")
    assert "nvccShim" in box.run("nm", "wrapped_symbol.o").stdout


def test_a_symbol_name_through_a_macro_on_a_modern_line(box, cuda_13):
    assert fix(box, "nvcc -arch=sm_90 -c wrapped_symbol.cu")["ids"] == ["symbol-names"]


def test_a_file_of_device_code_suits_the_gpu_unless_it_has_a_twin_that_does(box, cuda_13):
    box.nvcc("-arch=sm_30", "-cubin", "k.cu")
    assert box.shim("inspect", "k.cubin").returncode == 0
    assert fix(box, "for n in 80 90; do nvcc -arch=sm_$n -cubin k.cu -o k$n.cubin; done")["steps"] == []
    assert fix(box, "nvcc -arch=sm_100 -ptx k.cu")["ids"] == ["file-for-other-gpu"]
    assert ".target sm_90" in (box.dir / "k.ptx").read_text()
