"""The compatibility features that restore removed names and headers."""

import re

import pytest
from harness import REPOSITORY, from_testbed, newest, system_program, toolkit

PROJECTS = REPOSITORY / "tests/projects"
STRICT = ["-Wall", "-Wextra", "-Werror"]
STRICT_NVCC = ["-Werror=all-warnings", "-Xcompiler=" + ",".join(STRICT)]


def compat(*features):
    return {"NVCC_SHIM_COMPAT": ",".join(features)}


def test_the_names_of_thrust_and_cub_give_their_old_results(box):
    box.use(newest(13))
    env = {**compat("cub-names", "thrust-names"), "NVCC_SHIM_LEGACY": "1"}
    box.nvcc(*STRICT_NVCC, "-arch=compute_90", PROJECTS / "removed_names/names.cu", env=env)
    assert box.run("./a.out", "--no-gpu").stdout == "ok\n"


@pytest.mark.parametrize(("version", "needed"), [("12.4", False), ("12.8", True), ("13.2", True)])
def test_the_traits_of_cub(box, version, needed):
    box.use(toolkit(version))
    line = ["-c", PROJECTS / "removed_names/traits.cpp"]
    if needed:
        assert "CUB_STATIC_ASSERT" in box.nvcc(*line, status="fails").output
    box.nvcc(*line, env=compat("cub-names", "thrust-names"))


def test_a_project_keeps_its_own_cub(box):
    box.use(newest(13))
    box.write("own/cub/cub.cuh", "enum { kUmbrella };\n")
    box.write("own/cub/iterator/counting_input_iterator.cuh", "enum { kIterator };\n")
    box.write(
        "k.cu",
        "#include <cub/cub.cuh>\n#include <cub/iterator/counting_input_iterator.cuh>\n"
        "int cub = kUmbrella + kIterator;\n",
    )
    box.nvcc("-Iown", "-c", "k.cu", env=compat("cub-names"))


def test_nvtx_links_and_runs_without_its_library(box):
    box.use(newest(13))
    headers = from_testbed("torch-2.11").glob("lib/*/site-packages/nvidia/*/include/nvtx3")
    box.write(
        "main.c",
        "#include <nvToolsExt.h>\n#include <nvToolsExtCudaRt.h>\n"
        'int main(void) { nvtxRangePushA("work"); return nvtxRangePop() >= 0; }\n',
    )
    line = [*STRICT_NVCC, f"-I{next(headers).parent}", "main.c", "-lnvToolsExt"]
    box.nvcc(*line, status="fails")
    box.nvcc(*line, env=compat("nvtx"))
    box.run("./a.out")


@pytest.mark.parametrize("version", ["13.0", "13.2"])
def test_each_driver_type_is_that_of_the_newest_entry_point(box, version):
    box.use(toolkit(version))
    box.write("types.cpp", "#include <cudaTypedefs.h>\n")
    env = {**compat("driver-typedefs"), "NVCC_SHIM_LEGACY": "1"}
    declarations = box.nvcc("-E", "types.cpp", env=env).stdout
    names = re.findall(r" (PFN_cu[A-Za-z0-9]+);", declarations)
    assert "PFN_cuTensorMapEncodeTiled" in names and "PFN_cuCtxSynchronize" not in names

    source = "#include <cudaTypedefs.h>\n"
    for name in names:
        newest = max(map(int, re.findall(name + r"_v(\d+)\)", declarations)))
        source += f"{name} of_{name} = {name}_v{newest}();\n"
    box.write("types.cpp", source)
    box.nvcc(*STRICT_NVCC, "-c", "types.cpp", env=env)


@pytest.mark.parametrize("version", ["12.4", "13.2"])
def test_the_driver_types_in_old_c(box, version):
    box.use(toolkit(version))
    box.write("k.c", "#include <cudaTypedefs.h>\nPFN_cuMemAlloc allocate = cuMemAlloc;\n")
    box.nvcc(*STRICT_NVCC, "-Xcompiler=-std=gnu89", "-c", "k.c", env=compat("driver-typedefs"))


def test_the_intrinsics_of_a_newer_gcc_stay_usable(box):
    box.use(toolkit("12.4"))
    box.write("k.cu", "#include <immintrin.h>\nvoid load(const void *config) { _tile_loadconfig(config); }\n")
    gcc = from_testbed("gcc-13") / "bin/x86_64-conda-linux-gnu-g++"
    line = ["-ccbin", gcc, "-Xcompiler=-mamx-tile", "k.cu"]
    assert "__builtin_ia32_ldtilecfg" in box.nvcc(*line, "-cuda", status="fails").output
    box.nvcc(*line, "-c", env=compat("host-intrinsics"))
    assert "ldtilecfg" in box.run("objdump", "-d", "k.o").stdout


def test_the_intrinsics_for_half_floats_after_libcudacxx(box):
    box.use(toolkit("12.0"))
    box.write("k.cu", "#include <cuda/std/type_traits>\n#include <immintrin.h>\n__m128h halves;\n")
    line = ["-ccbin", system_program("g++-12"), "-cuda", "k.cu"]
    assert "avx512fp16intrin.h" in box.nvcc(*line, status="fails").output
    box.nvcc(*line, env=compat("host-intrinsics"))


def test_an_extension_of_2019(box):
    box.use(toolkit("13.0"))
    site = next(from_testbed("torch-2.11").glob("lib/*/site-packages"))
    env = compat("torch-names", "torch-thc")
    flags = ["-std=c++17", f"-I{site}/torch/include"]
    box.nvcc(*flags, "--expt-relaxed-constexpr", "-ptx", PROJECTS / "old_extension/kernel.cu", env=env)

    flags += [f"-L{site}/torch/lib", f"-Xlinker=-rpath={site}/torch/lib"]
    box.nvcc(*flags, PROJECTS / "old_extension/host.cpp", "-lc10", "-lc10_cuda", "-ltorch_cpu", env=env)
    printed = ["8 2 3 12", "no error", "not on GPU 0", "no row 7", "3 of these", "invalid argument 1: needs 2D"]
    assert box.run("./a.out").stdout.splitlines() == printed
