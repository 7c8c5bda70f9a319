"""The variables with which `run` and `env` steer PyTorch's build of an extension."""

import pytest
from fakes import fake_gpu
from harness import usual_toolkit
from sample_builds import environment_of

OLD_NVIDIA_SMI = """#!/bin/sh
case "$*" in
  *compute_cap* | --version) exit 2 ;;
  -L) echo 'GPU 0: Some GPU (UUID: GPU-0)' ;;
  *) echo '| NVIDIA-SMI 470.256.02   Driver Version: 470.256.02   CUDA Version: 11.4 |' ;;
esac
"""


@pytest.fixture
def box(box):
    box.use(usual_toolkit("11.8"))
    box.env["XDG_CACHE_HOME"] = box.home / "cache"
    return box


def architectures(box, *settings, **variables):
    return box.shim("run", *settings, "--", "sh", "-c", "echo $TORCH_CUDA_ARCH_LIST", env=variables).stdout.strip()


def test_an_earlier_env_gives_way_to_gpus_and_the_users_list_does_not(box):
    earlier = environment_of(box)
    assert earlier["TORCH_CUDA_ARCH_LIST"] == "7.5+PTX"
    assert architectures(box, "--gpus", "9.0", **earlier) == "9.0+PTX"
    assert architectures(box, "--gpus", "9.0", **earlier | {"TORCH_CUDA_ARCH_LIST": "8.0"}) == "8.0"


def test_pytorch_finds_a_visible_gpu_itself_unless_others_are_listed(box):
    fake_gpu(box, "8.6", "12.4")
    assert (architectures(box), architectures(box, "--gpus", "8.0,9.0")) == ("", "8.0;9.0+PTX")


def test_no_list_is_guessed_for_a_gpu_of_unknown_capability(box):
    fake_gpu(box, "", "")
    box.write("smi/nvidia-smi", OLD_NVIDIA_SMI, executable=True)
    assert architectures(box) == ""


@pytest.mark.parametrize(("before", "launcher"), [("/opt/cuda/bin/nvcc", ""), ("ccache nvcc", "ccache ")])
def test_pytorch_nvcc_leads_to_the_view(box, before, launcher):
    variables = environment_of(box, env={"PYTORCH_NVCC": before})
    assert variables["PYTORCH_NVCC"] == launcher + variables["CUDACXX"]
    assert "PYTORCH_NVCC" not in environment_of(box)
