"""Host compilers that are not what they seem, and toolkits that have their own ideas about them."""

import shutil
import subprocess

import pytest
from debian_overlay import with_debian_toolkit
from harness import from_testbed, system_program, toolkit


def contained(box, *argv, **options):
    """Runs a command in a process table of its own, which goes with it if the shim should start itself for ever."""
    sandbox = [system_program("bwrap"), "--dev-bind", "/", "/", "--unshare-pid", "--die-with-parent", "--proc", "/proc"]
    return box.run(*sandbox, "timeout", "-s", "KILL", "30", *argv, **options)


@pytest.fixture
def impostors(box):
    """Programs that end up as an nvcc, by name."""
    real = box.use(toolkit("12.8"))
    shim = box.prefix / "nvcc"
    (box.dir / "link").symlink_to(shim)
    return {
        "shim": shim,
        "shim's other name": box.prefix / "bin/nvcc-shim",
        "link": box.dir / "link",
        "copy": shutil.copy(shim, box.dir / "copy"),
        "script": box.write("script", f'#!/bin/sh\nexec {shim} "$@"\n', executable=True),
        "nvcc": real.nvcc,
    }


def test_anything_that_is_an_nvcc_gives_way_as_ccbin(box, impostors):
    box.write("w.cpp", "int main() {}\n")
    for program in impostors.values():
        result = contained(box, box.prefix / "nvcc", "-ccbin", program, "-c", "w.cpp")
        assert "is an nvcc" in result.stderr and "/usr/bin/g++" in result.stderr


@pytest.mark.parametrize("variable", ["CUDAHOSTCXX", "NVCC_CCBIN", "NVCC_SHIM_HOST_COMPILER"])
def test_the_shim_gives_way_in_every_variable(box, impostors, variable):
    env = {variable: impostors["shim"], "CXX": impostors["script"]}
    contained(box, box.prefix / "nvcc", "k.cu", "-o", "app", env=env)
    box.run("./app")


@pytest.mark.parametrize("name", ["gcc", "g++"])
def test_a_compiler_on_path_that_is_the_shim_gives_way(box, impostors, name):
    (box.dir / "bin").mkdir()
    (box.dir / "bin" / name).symlink_to(impostors["shim"])
    contained(box, box.prefix / "nvcc", "k.cu", "-o", "app", env={"PATH": f"{box.dir}/bin:{box.env['PATH']}"})
    box.run("./app")


def test_a_compiler_that_host_config_refuses_gives_way_and_never_stands_in(box):
    real = box.use(toolkit("12.8"))
    macros = "-D__INTEL_LLVM_COMPILER=20250000 -D__INTEL_CLANG_COMPILER=20250000"
    icpx = box.write("icpx", f'#!/bin/sh\nexec {system_program("clang++")} {macros} "$@"\n', executable=True)
    assert "unsupported Intel" in box.run(real.nvcc, "-ccbin", icpx, "-c", "k.cu", status="fails").stderr
    assert "is refused by CUDA 12.8" in box.nvcc("-ccbin", icpx, "-c", "k.cu").stderr
    assert str(icpx) not in box.explain("-ccbin", "missing", "-c", "k.cu", env={"CXX": icpx})["command"]


def test_a_compiler_directory_in_nvcc_profile_is_what_counts_as_on_nix(box):
    root = box.dir / "cuda"
    if subprocess.run(["cp", "-al", toolkit("11.8").root, root], check=False).returncode:
        shutil.rmtree(root, ignore_errors=True)
        shutil.copytree(toolkit("11.8").root, root, symlinks=True)
    profile = (root / "bin/nvcc.profile").read_text()
    (root / "bin/nvcc.profile").unlink()
    box.write("cuda/bin/nvcc.profile", f"{profile}compiler-bindir = {box.dir}/supported\n")
    (box.dir / "supported").mkdir()
    for name in ("gcc", "g++"):
        (box.dir / "supported" / name).symlink_to(system_program(f"{name}-11"))
    box.env["NVCC_SHIM_TOOLKIT"] = root
    assert box.nvcc("-c", "k.cu").output == ""
    assert box.explain("-c", "k.cu")["changes"] == []


def test_debians_cuda_11_2_whose_wrapper_finds_no_compiler(box):
    """The wrapper knows only Debian's names for a compiler, and this machine's are all too new for it."""
    box.env |= {"NVCC_SHIM_SEARCH": "/usr", "CONDA_PREFIX": from_testbed("gcc-10")}
    plain = with_debian_toolkit(box, "nvcc", "-c", "k.cu", release="11.2", status="fails")
    assert "No supported gcc/g++ host compiler found" in plain.stderr
    line = ["-arch=sm_20", "-fPIC", "k.cu", "-o", "app"]
    assert "finds no g++" in with_debian_toolkit(box, box.prefix / "nvcc", *line, release="11.2").stderr
    assert box.code_in("app") == {"sm_35", "compute_35"}
    box.run("./app")


def test_debians_wrapper_that_offers_only_clang(box):
    system_program("clang++")
    box.write("bin/g++-11", "#!/bin/sh\nexit 127\n", executable=True)
    box.env |= {"NVCC_SHIM_SEARCH": "/usr", "PATH": f"{box.dir}/bin:{box.env['PATH']}"}
    assert "but clang-14 is available" in with_debian_toolkit(box, "nvcc", "-c", "k.cu", status="fails").stderr
    assert "finds no g++" in with_debian_toolkit(box, box.prefix / "nvcc", "-c", "k.cu").stderr


def test_real_cuda_11_2_takes_valid_lines_untouched_and_has_broken_ones_repaired(box):
    box.env |= {"NVCC_SHIM_TOOLKIT": from_testbed("cuda-11.2"), "CONDA_PREFIX": from_testbed("gcc-10")}
    host = ["-ccbin", from_testbed("gcc-10") / "bin/x86_64-conda-linux-gnu-g++"]
    plan = box.explain(*host, "-std=c++17", "-arch=sm_86", "-Xcompiler", "-fPIC", "-c", "k.cu")
    assert (plan["toolkit"]["version"], plan["changes"]) == ("11.2", [])
    box.nvcc("-arch=sm_90", "-std=gnu++14", "-Wall", "-c", "k.cu")
    assert "compute_86" in box.code_in("k.o")
