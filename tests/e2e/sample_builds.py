"""The small projects in tests/projects that share one program, and what that program says about its build."""

import json
import shutil

from harness import REPOSITORY, from_testbed, pip_toolkit, toolkit

PROJECTS = REPOSITORY / "tests/projects"
REJECTED = "nvcc fatal"


def copy_project(box, name):
    for folder in ("sources", name):
        shutil.copytree(PROJECTS / folder, box.dir, dirs_exist_ok=True)


def put_first_on_path(box, *directories):
    box.env["PATH"] = ":".join([*map(str, directories), box.env["PATH"]])


def toolkit_of_layout(layout):
    """A toolkit's root, as that packager lays it out, and its version."""
    if layout == "pip":
        return pip_toolkit().root, "13.0"
    version = {"nvidia": "11.8", "conda": "12.4"}[layout]
    return from_testbed(f"cuda-{version}"), version


def environment_of(box, *settings, **options):
    return json.loads(box.shim("env", "--json", *settings, **options).stdout)


def check_report(output, version):
    """Checks that nvcc, g++'s headers and the runtime were all of one version. Returns nvcc's gcc version."""
    major, minor = map(int, version.split("."))
    number = major * 1000 + minor * 10
    report = json.loads(output)
    assert (report["nvcc"], report["headers"]) == (number, number)
    # Without a driver, only the runtime of CUDA 11 does not say its version.
    assert report["runtime"] in ((number, 0) if major == 11 else (number,))
    return report["gcc"]


def check_program(box, program, version):
    """Runs the program with no help from the environment."""
    return check_report(box.run(box.dir / program).stdout, version)


def with_plain_nvcc(version):
    """The variables of a user who has set up a toolkit, and no shim."""
    root = toolkit(version).root
    return {"PATH": f"{root}/bin:/usr/bin:/bin", "CUDA_PATH": root, "CUDACXX": root / "bin/nvcc"}
