"""`fix` loses nothing, whenever it is killed and however many run at once."""

import os
import random
import signal
import subprocess
import time

from fixing import fix, install
from harness import any_toolkit, system_program

SEED = int(os.environ.get("NVCC_SHIM_TEST_SEED", "1"))
ROUNDS = int(os.environ.get("NVCC_SHIM_TEST_ROUNDS", "12"))
PARTS = "abcdef"
# The link shows that every object must be compiled again, and vendor.o has a source but no rule.
MAKEFILE = (
    f"lib.so: {' '.join(f'{part}.o' for part in PARTS)} vendor.o\n\tgcc -shared $^ -o $@\n"
    "%.o: src/%.c\n\tsleep 0.05; gcc $(CFLAGS) -c $<\n"
)


def snapshot(directory):
    files = (path for path in directory.rglob("*") if path.is_file())
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in files}


def lay_out_project(box):
    box.run("sh", "-c", "rm -rf ./* $HOME/.local/state")
    box.write("Makefile", MAKEFILE)
    for part in PARTS:
        box.write(f"src/{part}.c", f"int {part}; int get_{part}(void) {{ return {part}; }}")
    box.write("shipped/vendor.c", "int vendor(void) { return 1; }")
    box.run("gcc", "-fPIC", "-c", "shipped/vendor.c")
    box.run("make", status="fails")
    box.run("cp", "-p", "/bin/true", "tool")
    box.write("neighbour/build/CMakeCache.txt", "CMAKE_CUDA_COMPILER:FILEPATH=NOTFOUND\n")
    box.write("neighbour/build/results.csv", "42")
    box.write("a.o.before-fix", "the user's own file of that name")


def start_fix(box):
    command = [box.prefix / "bin/nvcc-shim", "fix", "make"]
    streams = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    return subprocess.Popen(command, env=box.environment(), cwd=box.dir, start_new_session=True, **streams)


def assert_nothing_is_lost(box, before):
    now = snapshot(box.dir)
    for path, state in before.items():
        was_remade = path.suffix == ".o" and path.stem in PARTS
        places = box.dir.glob(f"{path.name}*") if was_remade else [path]
        assert state in [now.get(place) for place in places], path


def test_a_kill_at_any_moment(box):
    install(box, any_toolkit())
    lay_out_project(box)
    start = time.monotonic()
    assert fix(box, "make")["ids"][0] == "not-position-independent"
    duration = time.monotonic() - start

    chance = random.Random(SEED)
    for _ in range(ROUNDS):
        lay_out_project(box)
        before = snapshot(box.dir)
        process = start_fix(box)
        time.sleep(chance.uniform(0, duration))
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()
        box.shim("fix", "true")
        assert_nothing_is_lost(box, before)


def test_two_calls_at_once(box):
    install(box, any_toolkit())
    lay_out_project(box)
    before = snapshot(box.dir)
    processes = [start_fix(box), start_fix(box)]
    assert [process.wait(timeout=300) for process in processes] == [0, 0]
    assert_nothing_is_lost(box, before)


def test_a_full_disk(box):
    install(box, any_toolkit())
    lay_out_project(box)
    before = snapshot(box.dir)
    state = box.home / ".local/state"
    state.mkdir(parents=True)
    small = [system_program("bwrap"), "--dev-bind", "/", "/", "--size", "65536", "--tmpfs", state]
    script = f"cat /dev/zero >{state}/filler 2>/dev/null; make"
    assert (
        "succeeded" not in box.run(*small, box.prefix / "bin/nvcc-shim", "fix", "sh", "-c", script, status=None).output
    )
    assert_nothing_is_lost(box, before)
