"""Meson, which ignores CUDACXX, looks for nvlink on PATH, and puts ccache in front by itself."""

import pytest
from harness import from_testbed
from sample_builds import REJECTED, check_program, copy_project, toolkit_of_layout, with_plain_nvcc


def meson():
    return from_testbed("tools") / "bin/meson"


def test_fails_with_plain_nvcc(box):
    copy_project(box, "meson")
    box.env |= with_plain_nvcc("12.4")
    box.run(meson(), "setup", "build")
    assert REJECTED in box.run("ninja", "-j1", "-C", "build", status="fails").output


@pytest.mark.parametrize("layout", ["conda", "pip"])
def test_builds_under_run(box, layout):
    root, version = toolkit_of_layout(layout)
    copy_project(box, "meson")
    run = ["run", "--toolkit", root, "--"]
    assert f"found: YES {version}" in box.shim(*run, meson(), "setup", "build").stdout
    box.shim(*run, meson(), "compile", "-j1", "-C", "build")
    check_program(box, "build/app", version)
