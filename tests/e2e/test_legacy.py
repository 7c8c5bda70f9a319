"""Old source on a current toolkit. tests/gpu-proof runs the same programs on a GPU."""

import shutil

import pytest
from harness import REPOSITORY, from_testbed, newest, toolkit

PROJECTS = REPOSITORY / "tests/projects"


@pytest.mark.parametrize("version", ["13.0", "13.2"])
def test_a_makefile_project_of_2014(box, version):
    box.use(toolkit(version))
    shutil.copytree(PROJECTS / "legacy2014", box.dir, dirs_exist_ok=True)
    box.shim("run", "--mount", "/usr/local/cuda", "--", "make", status=2)
    box.shim("run", "--legacy", "--mount", "/usr/local/cuda", "--", "make", "-B")
    assert "libstdc++" not in box.run("readelf", "-d", "app").stdout


def test_every_restored_function_in_cuda_and_in_c(box):
    box.use(newest(13))
    box.nvcc("-c", PROJECTS / "legacy_api/api.c", status="fails")
    box.nvcc("-Xcompiler=-Wall,-Wextra,-Werror", PROJECTS / "legacy_api/api.cu", env={"NVCC_SHIM_LEGACY": "1"})
    with_gcc = f'gcc -Wall -Wextra -Werror -I"$CUDA_HOME/include" {PROJECTS}/legacy_api/api.c -lcudart'
    box.shim("run", "--legacy", "--", "sh", "-c", with_gcc)


@pytest.mark.parametrize("source", ["main.c", "main.cpp", "main.cu"])
def test_both_signatures_of_cuctxcreate_reach_the_driver(box, source):
    box.use(newest(13))
    box.write(
        source,
        "#include <cuda.h>\n"
        "int main(void) { CUcontext c; return cuCtxCreate(&c, 4, 2) + cuCtxCreate(&c, NULL, 1, 3); }\n",
    )
    box.write(
        "driver.c",
        "#include <stdio.h>\n"
        "int cuCtxCreate_v4(void *c, void *p, unsigned flags, int device) {\n"
        '  return printf("%d:%u:%d ", c && !p, flags, device) < 0;\n}\n',
    )
    box.run("gcc", "-c", "driver.c")
    box.nvcc("-c", source, status="fails")
    box.nvcc("-Xcompiler=-Wall,-Wextra,-Werror", source, "driver.o", env={"NVCC_SHIM_LEGACY": "1"})
    assert sorted(box.run("./a.out").stdout.split()) == ["1:1:3", "1:4:2"]


def test_a_project_keeps_its_own_cuda_h(box):
    box.use(newest(13))
    box.write("own/cuda.h", "enum { kOwn };\n")
    box.write("k.cu", '#include "cuda.h"\nint own = kOwn;\n')
    box.shim("run", "--legacy", "--", "sh", "-c", 'nvcc -Iown -I"$CUDA_HOME/include" -c k.cu')


@pytest.mark.parametrize("header", ["cufft.h", "cufftXt.h"])
def test_the_removed_statuses_of_cufft(box, header):
    box.env["NVCC_SHIM_TOOLKIT"] = from_testbed("libraries-13.0")
    box.write(
        "k.cpp",
        f"#include <{header}>\n"
        "static_assert(CUFFT_INCOMPLETE_PARAMETER_LIST == 10 && CUFFT_PARSE_ERROR == 12);\n"
        "int f(cufftResult r) { switch (r) { case CUFFT_LICENSE_ERROR: return 1; default: return 0; } }\n",
    )
    box.nvcc("-c", "k.cpp", status="fails")
    box.nvcc("-c", "k.cpp", env={"NVCC_SHIM_LEGACY": "1"})


def test_the_fields_are_there_whichever_header_comes_first(box):
    root = box.env["NVCC_SHIM_TOOLKIT"] = from_testbed("libraries-13.0")
    for header in root.glob("targets/*/include/*.h"):
        box.write(
            f"{header.stem}.cpp",
            f"#include <{header.name}>\n#include <cuda_runtime_api.h>\n"
            "int f(cudaDeviceProp &p) { return p.clockRate; }\n#warning reached the end\n",
        )
    # Some headers compile only after others, or only for the device.
    log = box.shim("run", "--legacy", "--", "sh", "-c", 'g++ -fsyntax-only -I"$CUDA_HOME/include" *.cpp', status=None)
    reached = {line.split(":")[0] for line in log.output.splitlines() if "warning: #warning reached the end" in line}
    assert {"cublasXt.cpp", "cuda_runtime.cpp", "cufft.cpp", "driver_types.cpp"} <= reached and len(reached) > 50
    assert "clockRate" not in log.output


def test_modern_code_still_compiles(box):
    box.use(newest(13))
    assert box.nvcc("-c", PROJECTS / "legacy_api/modern.cu", env={"NVCC_SHIM_LEGACY": "1"}).output == ""


def test_old_cxx_keeps_its_standard_where_no_header_objects(box):
    box.use(newest(13))
    box.write("k.cu", "void f() throw(int);\n__global__ void k() {}\n")
    box.nvcc("-std=c++11", "-c", "k.cu", env={"NVCC_SHIM_LEGACY": "1"})


def test_nothing_changes_on_a_toolkit_that_still_has_the_features(box):
    box.use(toolkit("12.9"))
    assert box.explain("-std=c++11", "-c", "k.cu", env={"NVCC_SHIM_LEGACY": "1"})["changes"] == []
