"""Extensions against a real PyTorch, which is built for CUDA 13.0, and the checks that need only its files."""

import json

import pytest
from fixing import fix, install
from harness import any_toolkit, from_testbed, newest, system_program, toolkit
from sample_builds import copy_project, put_first_on_path

REPORT = "import torch, extension as e; print(e.nvcc // 1000, e.headers // 1000, e.gcc)"


def fake_pytorch(box, cuda, site="site", version="2.8.0", code="sm_70 sm_80 sm_90"):
    """The files by which the shim knows a PyTorch. It must never be imported."""
    box.write(f"{site}/torch/__init__.py", "raise SystemExit('importing it is too slow')\n")
    box.write(f"{site}/torch/version.py", f"__version__ = '{version}+cu'\ncuda: Optional[str] = {cuda!r}\n")
    box.write(f"{site}/torch/lib/libtorch_python.so", f"\0sm_90a\0text{code}\0")
    box.write("setup.py", "import os, torch\n")
    if site == "site":
        box.env["PYTHONPATH"] = box.dir / site


def test_an_old_extension_installs_and_imports(box):
    """Build isolation, a CUDA_HOME that PyTorch refuses, no GPU, an unknown architecture, C++14, and CUDAHOSTCXX."""
    install(box, toolkit("12.4"), toolkit("13.0"))
    put_first_on_path(box, from_testbed("torch-2.11") / "bin")
    copy_project(box, "pytorch")
    box.env |= {"CUDA_HOME": toolkit("12.4").root, "CUDAHOSTCXX": system_program("g++-11"), "MAX_JOBS": 1}
    report = fix(box, "pip install --no-index --target site .", env={"TORCH_CUDA_ARCH_LIST": "2.0"})
    assert {"torch-mismatch", "torch-isolation", "torch-unknown-arch", "torch-standard"} <= set(report["ids"])
    assert box.run("python", "-c", REPORT, cwd=box.dir / "site").stdout.split() == ["13", "13", "11"]
    assert "sm_90" in box.code_in(next((box.dir / "site").glob("extension*.so")))


def test_run_and_doctor_warn_of_a_toolkit_that_pytorch_refuses(box):
    install(box, newest(13))
    fake_pytorch(box, "12.8")
    first_lines = box.shim("run", "--", "sh", "-c", "echo building >&2").stderr.split("building")[0]
    assert "built for CUDA 12.8" in first_lines and "nvcc-shim install 12.8 && " in first_lines
    findings = json.loads(box.shim("doctor", "--json", env={"NVCC_APPEND_FLAGS": "--oops"}, status=1).stdout)[
        "findings"
    ]
    assert "torch-mismatch" in [finding["id"] for finding in findings]
    report = fix(box, "touch built", status=1)
    assert report["attempts"] == 0 and "--yes" in report["output"] and not (box.dir / "built").exists()


def test_a_project_that_does_not_use_pytorch_is_not_bound_by_it(box):
    install(box, newest(13))
    fake_pytorch(box, "12.8")
    (box.dir / "setup.py").unlink()
    assert fix(box, "nvcc -arch=sm_90 -c k.cu")["ids"] == []


@pytest.mark.parametrize(
    ("cuda", "gpu", "words"),
    [(None, "9.0", "built without CUDA"), ("13.0", "12.0", "has no code for your GPU 12.0")],
)
def test_a_pytorch_that_cannot_use_the_gpu_is_named_first(box, cuda, gpu, words):
    install(box, newest(13))
    fake_pytorch(box, cuda)
    assert words in fix(box, "echo building", "--gpus", gpu)["output"].splitlines()[0]


def test_the_build_does_not_quietly_become_cpu_only(box):
    fake_pytorch(box, install(box, any_toolkit()).version)
    report = fix(box, """python3 -c 'import os; print("forced", os.environ["FORCE_CUDA"])'""")
    assert "forced 1" in report["output"] and "none of it was compiled" in report["output"]


@pytest.mark.parametrize("command", ["uv pip install .", ".venv/bin/pip install .", ".venv/bin/python -m pip"])
def test_the_pytorch_of_an_environment_that_is_not_activated(box, command):
    install(box, newest(13))
    box.run(system_program("python3"), "-m", "venv", "--without-pip", ".venv")
    fake_pytorch(box, "12.6", site=next(box.dir.glob(".venv/lib/*/site-packages")).relative_to(box.dir))
    box.write(".venv/bin/pip", f"#!{box.dir}/.venv/bin/python\n", executable=True)
    put_first_on_path(box, box.write("tools/uv", "#!/bin/sh\n", executable=True).parent)
    assert "built for CUDA 12.6" in box.shim("run", "--", *command.split(), status=None).stderr


def test_a_cxx_that_pytorch_refuses_gives_way(box):
    fake_pytorch(box, install(box, any_toolkit()).version)
    refusal = "g++ (99.1.0) is greater than the maximum required version by CUDA 13.0. Please use (>=6.0.0, <99.0)."
    report = fix(box, f'[ "$CXX" != g++-99 ] || {{ echo "{refusal}"; exit 1; }}', env={"CXX": "g++-99"})
    assert report["variables"]["CXX"].startswith("/usr/bin/g++")
