"""pip with scikit-build-core."""

from harness import from_testbed, system_program, toolkit
from sample_builds import REJECTED, check_program, copy_project, with_plain_nvcc


def test_scikit_build_core(box):
    copy_project(box, "scikit")
    box.env |= {
        "PYTHONPATH": from_testbed("scikit-build-core"),
        "CMAKE_EXECUTABLE": from_testbed("cmake-4.4") / "bin/cmake",
        "CMAKE_BUILD_PARALLEL_LEVEL": 1,
        "CUDAHOSTCXX": system_program("g++-11"),
    }
    install = [system_program("pip3"), "install", "--no-build-isolation", "--no-index", "--target", "site", "."]
    assert REJECTED in box.run(*install, env=with_plain_nvcc("12.4"), status="fails").output

    summary = box.shim("run", "--toolkit", toolkit("12.4").root, "--", *install).stderr
    assert "[architectures, " in summary
    assert check_program(box, "site/app/app", "12.4") == 11
    assert "sm_50" in box.code_in("site/app/app")
