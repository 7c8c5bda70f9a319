"""The backstops against a shim that starts itself. Each runs in a process table of its own."""

import pytest
from fakes import fake_toolkit
from harness import any_toolkit, system_program


@pytest.fixture
def private():
    return [system_program("bwrap"), "--dev-bind", "/", "/", "--unshare-pid", "--die-with-parent", "--proc", "/proc"]


def test_nesting_has_a_small_limit(box, private):
    box.use(any_toolkit())
    launcher = box.write("launcher", f'#!/bin/sh\necho >> calls; shift; exec {box.prefix}/nvcc "$@"\n', executable=True)
    result = box.run(
        *private, box.prefix / "nvcc", "-c", "k.cu", env={"NVCC_SHIM_LAUNCHER": launcher}, status=1, timeout=60
    )
    assert "from within itself" in result.stderr and len((box.dir / "calls").read_text()) == 6


def test_no_probe_outlives_a_shim_that_is_killed(box, private):
    box.env["NVCC_SHIM_TOOLKIT"] = fake_toolkit(box, "cuda", "9.1", on_help="sleep 600 & echo $! > probe; wait")
    script = f"""
        {box.prefix}/nvcc -c k.cu & until [ -s probe ]; do sleep 0.01; done; kill -9 $!
        while [ -e /proc/$(cat probe) ]; do sleep 0.01; done; echo gone"""
    assert box.run(*private, "sh", "-c", script, timeout=60).stdout == "gone\n"
