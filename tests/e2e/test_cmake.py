"""CMake's CUDA language and FindCUDA, on the releases that treat a compiler differently."""

import re

import pytest
from debian_overlay import with_debian_toolkit
from harness import from_testbed, system_program, toolkit
from sample_builds import (
    REJECTED,
    check_program,
    check_report,
    copy_project,
    put_first_on_path,
    toolkit_of_layout,
)

MAKE, NINJA = "Unix Makefiles", "Ninja"
# pip's nvcc cannot link, so CMake may give up before it gets to the architectures.
PLAIN_FAILURES = f"{REJECTED}|do not all work|cannot find -lcuda"


def cmake_of(release):
    return from_testbed(f"cmake-{release}") / "bin/cmake"


def configure(release, generator=MAKE, tree="build", **definitions):
    flags = [f"-D{name}={value}" for name, value in definitions.items()]
    return [cmake_of(release), "-S", ".", "-B", tree, "-G", generator, *flags]


def build(release, tree="build"):
    return [cmake_of(release), "--build", tree, "-j", "1"]


def cached(box, name):
    return re.search(rf"^{name}:\w+=(.*)$", (box.dir / "build/CMakeCache.txt").read_text(), re.M)[1]


@pytest.mark.parametrize(
    ("release", "generator", "layout", "architectures", "gpus", "expected"),
    [
        ("3.18", MAKE, "conda", "35", "none", {"sm_50"}),
        ("3.18", NINJA, "nvidia", "120", "none", {"sm_90"}),
        ("3.22", NINJA, "pip", "native", "8.6", {"sm_86"}),
        ("3.22", MAKE, "conda", "35;50;120", "none", {"sm_50", "sm_90"}),
        ("3.25", NINJA, "conda", "120", "none", {"sm_90"}),
        ("4.4", MAKE, "pip", "52", "none", {"sm_75"}),
    ],
)
def test_cuda_language(box, release, generator, layout, architectures, gpus, expected):
    root, version = toolkit_of_layout(layout)
    copy_project(box, "cmake")
    box.env |= {"NVCC_SHIM_TOOLKIT": root, "NVCC_SHIM_GPUS": gpus, "CUDAHOSTCXX": system_program("g++-11")}
    wishes = {"CMAKE_CUDA_ARCHITECTURES": architectures, "CMAKE_NINJA_FORCE_RESPONSE_FILE": "ON"}
    # 3.18's FindCUDAToolkit asks the compiler nothing, and takes the directory above the compiler's for the root.
    wishes["FIND_TOOLKIT"] = release != "3.18"

    plain = configure(release, generator, "plain", CMAKE_CUDA_COMPILER=root / "bin/nvcc", **wishes)
    assert re.search(PLAIN_FAILURES, box.run(*plain, status="fails").output)

    box.run(*configure(release, generator, CMAKE_CUDA_COMPILER=box.prefix / "nvcc", **wishes))
    box.run(*build(release))
    assert check_program(box, "build/app", version) == 11
    assert {code for code in box.code_in("build/app") if code.startswith("sm_")} == expected


@pytest.mark.parametrize(
    ("release", "layout"), [("3.16", "conda"), ("3.18", "pip"), ("3.22", "nvidia"), ("4.4", "pip")]
)
def test_findcuda_under_run(box, release, layout):
    root, version = toolkit_of_layout(layout)
    copy_project(box, "findcuda")
    box.shim("run", "--toolkit", root, "--", *configure(release))
    # The tree keeps its toolkit: nothing in this environment names one.
    assert "nvcc-shim: warning" in box.run(*build(release)).output
    check_program(box, "build/app", version)


@pytest.mark.parametrize("release", ["3.25", "4.4"])
def test_findcuda_with_the_shim_on_path(box, release):
    copy_project(box, "findcuda")
    chosen = box.use(toolkit("12.4"))
    put_first_on_path(box, box.prefix / "bin")
    box.run(*configure(release))
    box.run(*build(release))
    check_program(box, "build/app", chosen.version)


def test_findcuda_fails_with_plain_nvcc(box):
    copy_project(box, "findcuda")
    box.run(*configure("3.22", CUDA_TOOLKIT_ROOT_DIR=toolkit("11.8").root))
    assert REJECTED in box.run(*build("3.22"), status="fails").output


@pytest.mark.parametrize(("release", "layout"), [("4.4", "conda"), ("3.18", "pip")])
def test_a_tree_configured_under_run_keeps_its_toolkit_beside_debians(box, release, layout):
    root, version = toolkit_of_layout(layout)
    copy_project(box, "cmake")
    run = [box.prefix / "bin/nvcc-shim", "run", "--toolkit", root, "--"]
    with_debian_toolkit(box, *run, *configure(release, NINJA, CMAKE_CUDA_ARCHITECTURES="35"))
    with_debian_toolkit(box, *build(release), env={"CUDA_HOME": "/usr"})
    check_report(with_debian_toolkit(box, "build/app").stdout, version)


def test_cmake_still_learns_the_default_architecture(box):
    copy_project(box, "cmake")
    box.use(toolkit("12.4"))
    box.run(*configure("3.22", CMAKE_CUDA_COMPILER=box.prefix / "nvcc"))
    assert cached(box, "CMAKE_CUDA_ARCHITECTURES") == "52"


@pytest.mark.parametrize(
    ("definitions", "variables", "complaint"),
    [
        ({"CMAKE_CUDA_FLAGS": "-include missing.h"}, {}, "missing.h"),
        ({"CMAKE_CUDA_ARCHITECTURES": "35"}, {"NVCC_SHIM_STRICT": "1"}, "strict"),
    ],
)
def test_cmake_still_rejects_a_compiler_that_does_not_work(box, definitions, variables, complaint):
    copy_project(box, "cmake")
    box.use(toolkit("12.4"))
    command = configure("3.22", CMAKE_CUDA_COMPILER=box.prefix / "nvcc", **definitions)
    assert complaint in box.run(*command, env=variables, status="fails").output
