"""`run` and `env`: the environment, the command's own status, signals and terminal, and the summary."""

import os
import pty
import signal
import subprocess
import sys

import pytest
from harness import any_toolkit, system_program, toolkit, usual_toolkit
from sample_builds import environment_of, put_first_on_path

MOUNTED = ["--mount", "/usr/local/cuda-8.0"]
TRAPPING = 'trap "echo cleaned up; exit 7" INT TERM HUP; echo ready; while :; do sleep 0.05; done'

with_and_without_mount = pytest.mark.parametrize("mount", ["plain", "mounted", "proot"], indirect=True)


@pytest.fixture
def box(box):
    box.use(any_toolkit())
    return box


@pytest.fixture
def mount(box, request):
    """The flags of `run`. For "proot", bubblewrap fails as it does in Docker."""
    if request.param == "proot":
        system_program("proot")
        put_first_on_path(box, box.write("denied/bwrap", "#!/bin/sh\nexit 1\n", executable=True).parent)
    return [] if request.param == "plain" else MOUNTED


def variables_in(listing):
    return dict(entry.split("=", 1) for entry in listing.split("\0") if entry)


def test_every_variable_leads_to_one_view(box):
    stale = {"CUDA_HOME": "/old", "CUDA_ROOT": "/old", "LD_LIBRARY_PATH": "/mine"}
    seen = variables_in(box.shim("run", "--gpus", "8.6", "--arch-mode", "cover", "env", "-0", env=stale).stdout)
    view = seen["CUDA_HOME"]
    assert view.startswith(f"{box.home}/.local/share/nvcc-shim/views/")
    assert {seen[name] for name in ("CUDA_PATH", "CUDAToolkit_ROOT", "CUDA_ROOT")} == {view}
    assert {seen[name] for name in ("CUDACXX", "CUDA_NVCC_EXECUTABLE")} == {f"{view}/bin/nvcc"}
    assert (seen["LIBRARY_PATH"], seen["LD_RUN_PATH"]) == (f"{view}/linker/lib64", f"{view}/lib64")
    assert (seen["PATH"], seen["LD_LIBRARY_PATH"]) == (f"{view}/bin:/usr/bin:/bin", f"{view}/lib64:/mine")
    assert (seen["NVCC_SHIM_GPUS"], seen["NVCC_SHIM_ARCH_MODE"]) == ("8.6", "cover")


def test_search_paths_keep_their_meaning(box):
    box.write("here", "#!/bin/sh\necho found\n", executable=True)
    assert box.shim("run", "sh", "-c", "here", env={"PATH": "/usr/bin:"}).stdout == "found\n"
    assert box.shim("run", "sh", "-c", "ls here", env={"PATH": None}).stdout == "here\n"


@pytest.mark.parametrize(
    ("shell", "evaluate"),
    [("sh", 'eval "$(nvcc-shim env --toolkit {})"'), ("fish", "nvcc-shim env --shell fish --toolkit {} | source")],
)
def test_env_gives_a_shell_the_same_and_can_switch_toolkits(box, shell, evaluate):
    first, second = toolkit("11.8").root, toolkit("12.4").root
    box.env["XDG_DATA_HOME"] = box.home / "it's a \\ $place"
    put_first_on_path(box, box.prefix / "bin")
    script = f"{evaluate.format(first)}; {evaluate.format(second)}; nvcc --version >&2; env -0"
    result = box.run(system_program(shell), "-c", script)
    assert "release 12.4" in result.stderr
    expected, seen = environment_of(box, "--toolkit", second), variables_in(result.stdout)
    assert {name: seen.get(name) for name in expected} == expected


@with_and_without_mount
def test_streams_and_status_are_the_commands(box, mount):
    result = box.shim("run", *mount, "sh", "-c", "cat; exit 42", input="typed", status=42)
    assert result.stdout == "typed"
    assert f"It ran as: nvcc-shim run --toolkit {any_toolkit().root} {' '.join([*mount, '--'])} sh -c " in result.stderr


@with_and_without_mount
@pytest.mark.parametrize("status", [0, 143])
def test_the_status_is_not_that_of_a_process_that_ends_later(box, mount, status):
    box.shim("run", *mount, "sh", "-c", f"(sleep 0.3; exit {status ^ 1}) & exit {status}", status=status)


@pytest.mark.parametrize("mount", ["mounted", "proot"], indirect=True)
def test_everyday_programs_find_their_files_under_a_mount(box, mount):
    nvcc = f"{MOUNTED[1]}/bin/nvcc"
    script = f"test -x {nvcc} && ls {nvcc} && mkdir sub && cd sub && touch k.cu && mv k.cu moved && ls moved"
    box.shim("run", *mount, "sh", "-c", script)
    assert (box.dir / "k.cu").exists() and os.listdir(box.dir / "sub") == ["moved"]


def test_a_command_that_cannot_start_has_a_shells_status(box):
    assert "no such program" in box.shim("run", "no-such-program", status=127).stderr
    assert "cannot run './k.cu'" in box.shim("run", "./k.cu", status=126).stderr


@with_and_without_mount
def test_run_dies_of_the_signal_that_ended_the_command(box, mount):
    box.shim("run", *mount, "sh", "-c", "/bin/true; kill -TERM $$", status=-signal.SIGTERM)
    assert list(box.tmp.iterdir()) == []


@with_and_without_mount
@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP], ids=lambda sent: sent.name)
def test_a_signal_reaches_the_command_and_run_waits_for_it(box, mount, sent):
    # Tests that were started in the background would otherwise pass on an ignored signal.
    command = ["env", "--default-signal", box.prefix / "bin/nvcc-shim", "run", *mount, "sh", "-c", TRAPPING]
    with subprocess.Popen(command, env=box.environment(), cwd=box.dir, stdout=subprocess.PIPE, text=True) as run:
        try:
            assert run.stdout.readline() == "ready\n"
            run.send_signal(sent)
            assert (run.communicate(timeout=60)[0], run.returncode) == ("cleaned up\n", 7)
        finally:
            run.terminate()


@with_and_without_mount
def test_the_command_has_the_terminal_and_its_ctrl_c(box, mount):
    ours, theirs = pty.openpty()
    script = f"test -t 0 && test -t 1 && test -t 2 && : </dev/tty || exit 1; {TRAPPING}"
    command = ["setsid", "--ctty", "env", "--default-signal", box.prefix / "bin/nvcc-shim", "run", *mount]
    streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
    run = subprocess.Popen([*command, "sh", "-c", script], env=box.environment(), cwd=box.dir, **streams)
    os.close(theirs)
    with open(ours, "r+b", buffering=0) as terminal:
        assert terminal.readline() == b"ready\r\n"
        terminal.write(b"\x03")
        assert b"cleaned up" in terminal.readline()
        assert run.wait(timeout=60) == 7


def test_each_repair_is_summed_up_once(box):
    script = "for i in 1 2 3; do nvcc -arch=sm_30 --dryrun -c k.cu 2>>calls.log; done; echo finished >&2"
    lines = box.shim("run", "sh", "-c", script).stderr.splitlines()
    assert "nvcc-shim:" not in (box.dir / "calls.log").read_text()
    assert lines[0] == "finished"
    assert [line.endswith("[architectures, 3 calls]") for line in lines if "sm_30" in line] == [True]


def test_a_nested_run_leaves_the_summary_to_the_outer_one(box):
    inner = [box.prefix / "bin/nvcc-shim", "run", "--", "nvcc", "-arch=sm_30", "--dryrun", "-c", "k.cu"]
    assert box.shim("run", "--", *inner).stderr.count("[architectures, 1 call]") == 1


def test_a_script_with_no_interpreter_line_and_a_relative_host_compiler(box):
    box.write("script", "mkdir sub && cd sub && nvcc --dryrun -c ../k.cu\n", executable=True)
    (box.dir / "gxx").symlink_to(system_program("g++"))
    assert "/gxx" in box.shim("run", "./script", env={"NVCC_SHIM_HOST_COMPILER": "./gxx"}).stderr


def test_a_build_systems_trials_of_architectures_are_no_cause_for_a_warning(box):
    trial = "cp k.cu t.cu; nvcc -gencode arch=compute_80,code=sm_80 -c t.cu; rm t.cu"
    variants = "for n in 80 90; do nvcc -cubin -arch=sm_$n k.cu -o k$n.cubin; done"
    assert box.shim("run", "--gpus", "9.0", "sh", "-c", f"{trial}; {variants}").stderr == ""


def test_the_summary_suggests_cover_for_an_unserved_gpu(box):
    box.use(usual_toolkit())
    line = ["--", "nvcc", "-gencode=arch=compute_75,code=sm_75", "-c", "k.cu"]
    advice = box.shim("run", "--gpus", "9.0", *line).stderr
    assert "no code that GPU 9.0 can run" in advice
    assert "--arch-mode cover" in advice
    assert "no code" not in box.shim("run", "--gpus", "9.0", "--arch-mode", "cover", *line).stderr
    assert box.code_in("k.o") == {"sm_75", "sm_90"}


@pytest.mark.parametrize(
    ("gpus", "variables", "local_gpu", "expected"),
    [
        ("auto", {}, None, "7.5+PTX"),
        ("8.6,9.0", {}, None, "8.6;9.0+PTX"),
        ("auto", {"TORCH_CUDA_ARCH_LIST": "8.0"}, None, "8.0"),
        ("auto", {}, "8.9", None),
        ("auto", {"CUDA_VISIBLE_DEVICES": ""}, "8.9", "8.9+PTX"),
        ("auto", {"CUDA_VISIBLE_DEVICES": "-1"}, "8.9", "8.9+PTX"),
    ],
)
def test_pytorch_gets_architectures_when_it_has_none_and_sees_no_gpu(box, gpus, variables, local_gpu, expected):
    box.write("bin/nvidia-smi", f"#!/bin/sh\necho {local_gpu}\n" if local_gpu else "#!/bin/sh\nexit 9\n", True)
    put_first_on_path(box, box.dir / "bin")
    seen = variables_in(box.shim("run", "--gpus", gpus, "env", "-0", env=variables).stdout)
    assert seen.get("TORCH_CUDA_ARCH_LIST") == expected


@pytest.mark.parametrize(
    ("torch_cuda", "variables", "expected"),
    [("'11.7'", {}, "11.8"), ("None", {}, "12.4"), ("'11.7'", {"NVCC_SHIM_TOOLKIT": "12"}, "12.4")],
)
def test_pytorchs_major_version_decides_when_nothing_else_does(box, torch_cuda, variables, expected):
    box.write("site/torch/__init__.py", "raise SystemExit('importing it is too slow')\n")
    box.write("site/torch/version.py", f"debug = False\ncuda: Optional[str] = {torch_cuda}\n")
    search = f"{toolkit('11.8').root}:{toolkit('12.4').root}"
    box.env |= {"NVCC_SHIM_TOOLKIT": None, "NVCC_SHIM_SEARCH": search, "PYTHONPATH": box.dir / "site"}
    put_first_on_path(box, toolkit("12.4").root / "bin")
    command = [sys.executable, "-c", "import os; os.system('nvcc --version')"]
    assert f"release {expected}" in box.shim("run", "--", *command, env=variables).stdout
