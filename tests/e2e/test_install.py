"""`install` and `uninstall`: with real package managers, and with a stand-in where one must fail or hang on cue."""

import json
import os
import pty
import re
import shutil
import signal
import subprocess
import time

import pytest
from harness import REPOSITORY, system_program, toolkit, unavailable

NETWORK_VARIABLES = re.compile(r"(?i).*(_proxy|ssl_|_ca_|_cert).*|pip_.*index.*|conda_channel_alias")
CURAND_PROGRAM = """#include <curand.h>
#include <curand_kernel.h>
int main() { int version = 0; curandGetVersion(&version); return version < 10000; }
"""

# It makes a toolkit in two steps, and between them waits while the file `hold` exists, or fails if `fail` does.
STAND_IN = """#!/bin/sh
while [ "$1" != --prefix ]; do shift; done
echo >>calls
mkdir -p "$2/bin" && cp "{root}/bin/nvcc" "{root}/bin/nvcc.profile" "$2/bin"
touch halfway
while [ -e hold ]; do sleep 0.05; done
[ ! -e fail ] || exit 1
mkdir "$2/include" && touch "$2/include/cuda_runtime.h"
"""


def online(box):
    if not os.environ.get("NVCC_SHIM_TEST_ALL"):
        unavailable("downloads from conda-forge and PyPI")
    box.env |= {name: value for name, value in os.environ.items() if NETWORK_VARIABLES.fullmatch(name)}


def give_micromamba(box):
    box.env["MAMBA_EXE"] = shutil.which("micromamba") or unavailable("needs micromamba")


def give_stand_in(box):
    box.env["MAMBA_EXE"] = box.write("micromamba", STAND_IN.format(root=toolkit("12.8").root), executable=True)


def store(box):
    return box.home / ".local/share/nvcc-shim/store"


def stored_files(box):
    return sorted(str(path.relative_to(store(box))) for path in store(box).rglob("*") if path.name != ".lock")


def listing(box):
    return json.loads(box.shim("toolkits", "--json", status=None).stdout)


def start_install(box, **options):
    command = [box.prefix / "bin/nvcc-shim", "install", "--yes", "12.8"]
    return subprocess.Popen(command, cwd=box.dir, env=box.environment(), stderr=subprocess.PIPE, text=True, **options)


def start_and_hold(box, **options):
    give_stand_in(box)
    box.write("hold", "")
    process = start_install(box, **options)
    deadline = time.monotonic() + 60
    while not (box.dir / "halfway").exists():
        assert time.monotonic() < deadline and process.poll() is None
        time.sleep(0.01)
    return process


def sandboxed(box, options, *argv, **more):
    return box.run(
        system_program("bwrap"), "--dev-bind", "/", "/", *options, box.prefix / "bin/nvcc-shim", *argv, **more
    )


@pytest.mark.parametrize("manager", ["micromamba", "py-rattler"])
def test_a_toolkit_and_a_library_are_installed_used_and_removed(box, manager):
    online(box)
    if manager == "micromamba":
        give_micromamba(box)
    box.env |= {"NVCC_SHIM_GPUS": "6.1", "NVCC_SHIM_DRIVER": "12.8"}
    result = box.shim("install", "--with", "curand", "--yes")
    assert "Choosing CUDA 12.8: the GPU is 6.1 and the driver supports CUDA 12.8" in result.stdout
    assert ("py-rattler" in result.stderr) == (manager == "py-rattler")

    listed = listing(box)
    assert [(entry["version"], entry["in_store"]) for entry in listed["toolkits"]] == [("12.8", True)]
    assert listed["store"][0]["parts"] == ["toolkit", "curand"]
    megabytes = int(box.run("du", "-sm", box.home).stdout.split()[0])
    assert listed["store"][0]["bytes"] / 2**20 < megabytes < 900

    box.write("random.cu", CURAND_PROGRAM)
    box.shim("run", "--", "nvcc", "random.cu", "-lcurand", "-o", "app")
    box.run("./app")

    assert "may stop running" in box.shim("uninstall", "12.8").stdout
    assert stored_files(box) == [] and listing(box)["toolkits"] == []


def test_a_release_that_conda_forge_fails_to_give_comes_from_pypi(box):
    online(box)
    give_stand_in(box)
    box.write("fail", "")
    assert "PyPI is tried" in box.shim("install", "13.5", "--yes").stderr
    assert box.explain("k.cu", "-lcudart")["changes"] == []
    box.shim("run", "--", "nvcc", "-cudart=shared", "k.cu", "-o", "app")
    box.run("./app")


def test_cuda_11_from_elsewhere_gets_a_compiler_and_a_library_and_is_not_written_to(box):
    online(box)
    give_micromamba(box)
    old = box.use(toolkit("11.8"))
    stamp = box.write("stamp", "")
    box.shim("install", "--with", "g++,curand", "--yes")
    assert listing(box)["store"][0]["parts"] == ["g++", "curand"]

    # The system's compiler makes one object of the program, and its own g++ 11 and clang are out of sight.
    box.write("part.cpp", '#include <condition_variable>\n#include <string>\nstd::string name() { return "x"; }\n')
    box.run("g++", "-c", "part.cpp")
    box.write("random.cu", "#include <boost/version.hpp>\n" + CURAND_PROGRAM)
    hidden = [
        word for name in ("g++-11", "clang++") for word in ("--ro-bind", "/dev/null", system_program(name).resolve())
    ]
    built = sandboxed(box, hidden, "run", "--", "nvcc", "random.cu", "part.o", "-lcurand", "-o", "app")
    assert "store/11.8/g++/bin/g++" in built.output
    box.run("./app")
    assert box.run("find", old.root, "-newer", stamp).stdout == ""


def test_with_no_network_the_store_stays_as_it_was(box):
    give_micromamba(box)
    result = sandboxed(box, ["--unshare-net"], "install", "--yes", "12.8", status=1)
    assert "check the network" in result.stderr and stored_files(box) == []


def test_a_full_disk_is_noticed_before_the_download(box):
    give_stand_in(box)
    result = sandboxed(box, ["--size", "50000000", "--tmpfs", box.home], "install", "--yes", "12.8", status=1)
    assert "50 MB free" in result.stderr and not (box.dir / "calls").exists()


def test_with_no_package_manager_one_message_says_what_to_get(box):
    hidden = ["--ro-bind", "/dev/null", system_program("python3").resolve()]
    error = sandboxed(box, hidden, "install", "--yes", "12.8", status=1).stderr
    assert error.count("nvcc-shim: ") == 1 and "python3-pip" in error


def test_with_no_terminal_it_says_what_it_would_download_and_needs_yes(box):
    give_stand_in(box)
    error = box.shim("install", "13.9", "--with", "cusolver", status=1, input="yes\n").stderr
    assert all(part in error for part in ("CUDA 13.9", "cublas", "cusparse", " MB", "licence", "--yes"))
    assert not store(box).exists()


@pytest.mark.parametrize(("answer", "status"), [(b"y\n", 0), (b"\n", 1), (b"\x04", 1)])
def test_on_a_terminal_it_asks(box, answer, status):
    give_stand_in(box)
    terminal, its_end = pty.openpty()
    os.write(terminal, answer)
    command = [box.prefix / "bin/nvcc-shim", "install", "12.8"]
    result = subprocess.run(command, cwd=box.dir, env=box.environment(), stdin=its_end, stderr=its_end, timeout=60)
    os.close(terminal)
    os.close(its_end)
    assert (result.returncode, (box.dir / "calls").exists()) == (status, status == 0)


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["install", "11.4"], "Debian"),
        (["install", "11.8", "--with", "nvml"], "cannot be downloaded for CUDA 11.8"),
        (["install", "12.8", "--with", "cublass"], "Did you mean 'cublas'?"),
        (["install", "cublas"], "--with cublas"),
        (["install", "../12"], "such as 12.8"),
        (["uninstall", "11.8"], "nothing else is ever removed"),
    ],
)
def test_what_cannot_be_done_is_said_plainly(box, arguments, advice):
    box.env["NVCC_SHIM_SEARCH"] = toolkit("11.8").root
    assert advice in box.shim(*arguments, status=1).stderr
    assert not store(box).exists()


def test_the_manual_names_everything_that_can_be_added(box):
    names = box.shim("install", "12.8", "--with", "?", status=1).stderr.split("the names are")[1].split(".")[0]
    manual = "".join((REPOSITORY / "docs" / page).read_text() for page in ("toolkits.md", "libraries.md"))
    assert [name for name in names.replace(",", " ").split() if f"`{name}`" not in manual] == ["and"]


def test_a_toolkit_from_elsewhere_is_completed_and_never_fetched_again(box):
    give_stand_in(box)
    box.env["NVCC_SHIM_SEARCH"] = toolkit("12.4").root
    assert "installed already" in box.shim("install", "12.4").stdout
    error = box.shim("install", "--with", "cufft", status=1).stderr
    assert "CUDA 12.4" in error and "cufft" in error and "nvcc and" not in error


def test_a_failed_download_leaves_nothing(box):
    give_stand_in(box)
    box.write("fail", "")
    assert "nothing of it was kept" in box.shim("install", "--yes", "12.8", status=1).stderr
    assert stored_files(box) == []


def test_ctrl_c_leaves_nothing(box):
    process = start_and_hold(
        box, start_new_session=True, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    )
    os.killpg(process.pid, signal.SIGINT)
    process.communicate(timeout=60)
    assert process.returncode == -signal.SIGINT and stored_files(box) == []


def test_after_kill_9_half_a_toolkit_is_not_offered_and_the_next_install_waits_for_the_orphan(box):
    killed = start_and_hold(box)
    killed.kill()
    killed.wait()
    assert (store(box) / "12.8/toolkit/bin/nvcc").exists()
    assert listing(box) == {"toolkits": [], "store": []}
    second = start_install(box)
    assert any("Waiting" in line for line in second.stderr)
    (box.dir / "hold").unlink()
    second.communicate(timeout=60)
    killed.communicate()
    assert second.returncode == 0 and listing(box)["store"][0]["parts"] == ["toolkit"]


def test_two_installs_at_once_download_once(box):
    first = start_and_hold(box)
    second = start_install(box)
    assert any("Waiting" in line for line in second.stderr)
    (box.dir / "hold").unlink()
    for process in (first, second):
        process.communicate(timeout=60)
        assert process.returncode == 0
    assert (box.dir / "calls").read_text() == "\n"


def test_a_file_that_the_user_added_outlives_uninstall_and_the_next_install(box):
    give_stand_in(box)
    box.shim("install", "--yes", "12.8")
    mine = store(box) / "12.8/toolkit/include/cudnn.h"
    mine.write_text("mine")
    assert "kept the files" in box.shim("uninstall", "12.8").stderr
    assert "move them away" in box.shim("install", "--yes", "12.8", status=1).stderr
    assert [path for path in stored_files(box) if (store(box) / path).is_file()] == ["12.8/toolkit/include/cudnn.h"]
