"""A CUDAExtension with the real PyTorch. tests/pytorch installs that and runs this file; tests/run does not."""

import pytest
from harness import from_testbed, system_program, toolkit
from sample_builds import REJECTED, copy_project, put_first_on_path, with_plain_nvcc

INSTALL = ["pip", "install", "--no-build-isolation", "--no-index", "--target", "site", "."]
REPORT = "import torch, extension as e; print(e.nvcc // 1000, e.headers // 1000, e.gcc)"


@pytest.fixture
def box(box):
    copy_project(box, "pytorch")
    box.env |= {"CUDAHOSTCXX": system_program("g++-11"), "MAX_JOBS": 1}
    box.env |= {"NVCC_SHIM_SEARCH": f"{toolkit('12.4').root}:{toolkit('13.0').root}"}
    put_first_on_path(box, from_testbed("pytorch") / "bin", toolkit("12.4").root / "bin")
    return box


def check_extension(box):
    assert box.run("python", "-c", REPORT, cwd=box.dir / "site").stdout.split() == ["13", "13", "11"]
    return box.code_in(next((box.dir / "site").glob("extension*.so")))


def test_an_unsupported_architecture(box):
    box.env["TORCH_CUDA_ARCH_LIST"] = "5.0"
    plain = with_plain_nvcc("13.0") | {"PATH": box.env["PATH"]}
    assert REJECTED in box.run(*INSTALL, env=plain, status="fails").output
    assert "[architectures, " in box.shim("run", "--", *INSTALL).stderr
    assert check_extension(box) == {"sm_75", "compute_75"}


def test_no_gpu_and_a_toolkit_of_another_major_version_on_path(box):
    assert "mismatches the version" in box.run(*INSTALL, status="fails").output
    box.shim("run", "--gpus", "8.6", "--", *INSTALL, env={"CUDA_VISIBLE_DEVICES": ""})
    assert check_extension(box) == {"sm_86", "compute_86"}
