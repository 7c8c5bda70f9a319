"""Libraries that a toolkit lacks come from the store, the HPC SDK or PyTorch's wheels, and never from another CUDA."""

import os
import shutil
from pathlib import Path

import pytest
from harness import from_testbed, system_program, toolkit
from sample_builds import environment_of

PLATFORM = f"targets/{os.uname().machine}-linux"
PROGRAM = "#include <curand.h>\nint main() { return curand_mark(); }\n"
CMAKE_PROJECT = """cmake_minimum_required(VERSION 3.18)
project(p CXX)
find_package(CUDAToolkit REQUIRED)
add_executable(app main.cpp)
target_link_libraries(app CUDA::curand)
"""


@pytest.fixture
def box(box):
    """The toolkit is a bare compiler."""
    box.env["NVCC_SHIM_TOOLKIT"] = from_testbed("cuda-12.4")
    box.write("main.cpp", PROGRAM)
    return box


def put_library(box, include, lib, mark, name="curand", version=10):
    """A small library in place of NVIDIA's, by its versioned name alone. Its one function returns `mark`."""
    include.mkdir(parents=True, exist_ok=True)
    lib.mkdir(parents=True, exist_ok=True)
    (include / f"{name}.h").write_text(f'extern "C" int {name}_mark();\n')
    soname = f"lib{name}.so.{version}"
    source = f"int {name}_mark(void) {{ return {mark}; }}"
    box.run("gcc", "-shared", "-fPIC", f"-Wl,-soname,{soname}", "-xc", "-", "-o", lib / soname, input=source)


def put_in_store(box, mark, name="curand", within=PLATFORM):
    root = box.home / ".local/share/nvcc-shim/store/12.4/libraries" / name
    put_library(box, root / within / "include", root / within / "lib", mark, name)
    (root / "lib").mkdir(exist_ok=True)
    (root / "lib/libstdc++.so.6").touch()
    (root / ".nvcc-shim-receipt.json").write_text("{}")
    return root


def put_wheel(box, site, project, directory, mark, **library):
    (site / f"{project}-1.0.dist-info").mkdir(parents=True)
    root = site / "nvidia" / directory
    put_library(box, root / "include", root / "lib", mark, **library)


def python_environment(box, name, cuda):
    """The files by which the shim knows a PyTorch. Set PYTHONPATH to the result."""
    system_program("python3")
    box.write(f"{name}/torch/__init__.py", "")
    box.write(f"{name}/torch/version.py", f"__version__ = '2.8.0'\ncuda = '{cuda}'\n")
    return box.dir / name


def view_of(box, **variables):
    return Path(environment_of(box, env=variables)["CUDA_HOME"])


def build_with_gxx(box, program="app", **variables):
    box.shim("run", "sh", "-c", f'g++ -I"$CUDA_HOME/include" main.cpp -lcurand -o {program}', env=variables)


def mark_of(box, program="app"):
    """Runs the program with no help from the environment."""
    return box.run(box.dir / program, status=None).returncode


def test_gxx_cmake_and_the_program_find_a_library_of_the_store(box):
    put_in_store(box, 7)
    build_with_gxx(box)
    box.write("CMakeLists.txt", CMAKE_PROJECT)
    cmake = from_testbed("cmake-3.25") / "bin/cmake"
    box.shim("run", "--", cmake, "-B", "build")
    box.run(cmake, "--build", "build")
    assert (mark_of(box), mark_of(box, "build/app")) == (7, 7)


def test_nvcc_finds_a_library_of_the_store_inside_and_outside_a_view(box):
    nvcc = view_of(box) / "bin/nvcc"
    put_in_store(box, 7)
    box.nvcc("main.cpp", "-lcurand", "-o", "plain")
    box.run(nvcc, "main.cpp", "-lcurand", "-o", "in-view")
    assert (mark_of(box, "plain"), mark_of(box, "in-view")) == (7, 7)


def test_a_view_follows_its_own_store_only(box):
    root = put_in_store(box, 7, "cudnn", within="")
    view = view_of(box)
    assert not (view / "lib64/libstdc++.so.6").exists()
    os.utime(root)
    box.run(view / "bin/nvcc", "--version", env={"HOME": box.tmp})
    assert (view / "include/cudnn.h").exists()
    shutil.rmtree(root)
    box.run(view / "bin/nvcc", "--version")
    assert list(view.rglob("*cudnn*")) == []


def test_the_hpc_sdk_brings_its_math_libraries(box):
    root, math = box.dir / "sdk/cuda/12.4", box.dir / "sdk/math_libs/12.4"
    real = from_testbed("cuda-12.4")
    shutil.copytree(real / "bin", root / "bin", ignore=shutil.ignore_patterns("ptxas", "nvlink", "cudafe++"))
    (root / "targets").symlink_to(real / "targets")
    put_library(box, math / "include", math / "lib64", 5)
    build_with_gxx(box, NVCC_SHIM_TOOLKIT=root)
    assert mark_of(box) == 5


def test_each_python_environment_has_a_view_of_its_own(box):
    for mark in (1, 2):
        site = python_environment(box, f"site{mark}", "12.8")
        put_wheel(box, site, "nvidia_curand_cu12", "curand", mark)
        build_with_gxx(box, f"app{mark}", PYTHONPATH=site)
    assert not (view_of(box) / "include/curand.h").exists()
    assert (mark_of(box, "app1"), mark_of(box, "app2")) == (1, 2)


def test_wheels_of_cuda_13_share_a_directory(box):
    site = python_environment(box, "site", "13.0")
    put_wheel(box, site, "nvidia_curand_cu12", "curand", 12)
    put_wheel(box, site, "nvidia_curand", "cu13", 13)
    build_with_gxx(box, PYTHONPATH=site, NVCC_SHIM_TOOLKIT=from_testbed("cuda-13.0"))
    assert mark_of(box) == 13


def test_wheels_add_neither_a_runtime_nor_another_major_version(box):
    site = python_environment(box, "site", "12.8")
    put_wheel(box, site, "nvidia_cuda_runtime_cu12", "cuda_runtime", 1, name="cudart", version=12)
    put_wheel(box, site, "nvidia_cublas_cu11", "cublas", 1, name="cublas", version=11)
    variables = environment_of(box, env={"PYTHONPATH": site})
    view = Path(variables["CUDA_HOME"])
    assert list(view.rglob("*cublas*")) == []
    assert all(link.resolve().is_relative_to(from_testbed("cuda-12.4")) for link in view.rglob("libcudart.so"))
    # PyTorch needs its own, newer runtime, which has the same name as the toolkit's.
    first = Path(variables["LD_LIBRARY_PATH"].split(":")[0])
    assert (first / "libcudart.so.12").resolve().is_relative_to(site)

    other = view_of(box, PYTHONPATH=site, NVCC_SHIM_TOOLKIT=from_testbed("cuda-11.8"))
    assert list(other.rglob("libcudart.so.12")) == []


def test_a_header_of_another_major_version_comes_with_a_warning(box):
    box.write("include/cuda_runtime_api.h", "#define CUDART_VERSION 13000\n")
    box.write("include/curand.h", "int curand_mark();\n")
    box.write("mine/curand.h", "int curand_mark();\n")
    box.write("other.cpp", "#include <cuda_runtime.h>\n")
    machine = [system_program("bwrap"), "--dev-bind", "/", "/", "--bind", "include", "/usr/local/include"]

    def warns(*command, **variables):
        output = box.run(*machine, box.prefix / "bin/nvcc-shim", "run", "--", *command, env=variables).stderr
        return "nvcc-shim: curand.h is not part of CUDA 12.4" in output and "install 12.4 --with curand" in output

    assert "is not part of CUDA 12.4" in box.run(*machine, box.prefix / "nvcc", "-c", "main.cpp").stderr
    assert warns("g++", "-c", "main.cpp")
    assert warns("nvcc", "-E", "-x", "cu", "main.cpp")
    assert not warns("g++", "-c", "-isystem", "mine", "main.cpp")
    assert not warns("g++", "-E", "other.cpp")
    assert not warns("g++", "-c", "main.cpp", NVCC_SHIM_TOOLKIT=toolkit("13.0").root)
    put_in_store(box, 7)
    assert not warns("g++", "-c", "main.cpp")


def test_a_joined_view_compiles_with_a_glibc_that_clashes_with_the_toolkit(box):
    put_in_store(box, 7)
    machine = [system_program("bwrap"), "--dev-bind", "/", "/"]
    machine += ["--ro-bind", from_testbed("glibc-2.41") / "include", "/usr/include"]
    script = 'nvcc -I"$CUDA_HOME/include" -ptx k.cu'
    box.run(*machine, box.prefix / "bin/nvcc-shim", "run", "sh", "-c", script)
