"""Half-broken machines, and whatever else a build throws at the shim."""

import contextlib
import os
import resource
import shutil
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from fakes import fake_gpu, fake_toolkit
from harness import KERNEL, any_toolkit, system_program, toolkit, unavailable

LINE = ["-arch=sm_20", "-fPIC", "-c", "k.cu"]


def records(box):
    return sorted(Path(box.env["XDG_CACHE_HOME"], "nvcc-shim").iterdir())


def start(box, *argv, **options):
    return subprocess.Popen([box.prefix / "nvcc", *argv], cwd=box.dir, env=box.environment(), **options)


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def is_running(pid):
    with contextlib.suppress(FileNotFoundError, ProcessLookupError):
        return Path(f"/proc/{pid}/stat").read_text().split()[2] != "Z"
    return False


def test_a_damaged_cache_never_changes_the_result(own_box):
    box = own_box
    box.use(any_toolkit())
    expected = box.explain(*LINE)
    for damage in (lambda data: data[: len(data) // 2], lambda data: data.replace(b"sm_80", b"sm_20"), lambda _: b""):
        for record in records(box):
            record.write_bytes(damage(record.read_bytes()))
        assert box.explain(*LINE) == expected
    for record in records(box):
        record.unlink()
        os.mkfifo(record)
    assert box.explain(*LINE) == expected


def test_a_cache_that_is_missing_read_only_or_full_never_fails_a_build(own_box):
    box = own_box
    box.use(any_toolkit())
    # The trial of lock-step warps writes files, as any compile does.
    box.env["NVCC_SHIM_COMPAT"] = "new-warps"
    expected = box.explain(*LINE)
    assert box.explain(*LINE, env={"HOME": None, "XDG_CACHE_HOME": None}) == expected
    assert box.explain(*LINE, env={"XDG_CACHE_HOME": "/proc/read-only"}) == expected
    full = box.dir / "full"

    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10))

    assert box.explain(*LINE, env={"XDG_CACHE_HOME": full}, preexec_fn=limit_file_size) == expected
    assert not list(full.glob("nvcc-shim/*"))


def test_the_sweep_deletes_old_records_and_nothing_else(own_box):
    box = own_box
    box.use(any_toolkit())
    box.env["XDG_CONFIG_HOME"] = box.env["XDG_CACHE_HOME"] = box.dir
    ours = ["0123456789abcdef", ".0123456789abcdef.0123456789abcdef.tmp"]
    theirs = ["config", "notes.tmp", ".config.tmp", "0123456789abcdef.txt"]
    for name in ours + theirs:
        os.utime(box.write(f"nvcc-shim/{name}", ""), (0, 0))
    box.nvcc("--version")
    assert {record.name for record in records(box)} & {*ours, *theirs} == set(theirs)


def test_a_toolkit_whose_path_is_not_utf_8_is_cached(own_box):
    box = own_box
    root = fake_toolkit(box, os.fsdecode(b"caf\xe9 100%41"), "9.1", on_help="echo >>asked")
    for _ in range(2):
        assert "release 9.1" in box.nvcc("--version", env={"NVCC_SHIM_TOOLKIT": root}).stdout
    assert (box.dir / "asked").read_text() == "\n"


def test_64_cold_calls_race_for_the_cache(own_box):
    own_box.use(any_toolkit())
    with ThreadPoolExecutor(64) as pool:
        plans = list(pool.map(lambda _: own_box.explain(*LINE), range(64)))
    assert plans == [own_box.explain(*LINE)] * 64
    assert not [record for record in records(own_box) if record.suffix == ".tmp"]


def test_kill_9_while_writing_the_cache(own_box):
    box = own_box
    box.use(any_toolkit())
    inject = ["-e", "trace=rename,renameat,renameat2", "-e", "inject=rename,renameat,renameat2:signal=KILL"]
    box.run(system_program("strace"), *inject, box.prefix / "nvcc", "--version", status=-signal.SIGKILL)
    assert [record.suffix for record in records(box)] == [".tmp"]
    box.env["XDG_DATA_HOME"] = box.home / "data"
    assert box.explain(*LINE) == box.explain(*LINE, env={"HOME": None, "XDG_CACHE_HOME": None})


def test_a_record_that_another_user_could_write_is_not_believed(own_box):
    box = own_box
    box.env["NVCC_SHIM_TOOLKIT"] = fake_toolkit(box, "cuda", "9.1", on_help="echo >>asked")
    for mode, times_asked in ((0o600, 1), (0o666, 1), (0o600, 2)):
        box.nvcc("--version")
        assert len((box.dir / "asked").read_text()) == times_asked
        for record in records(box):
            record.chmod(mode)


def test_a_warm_call_starts_no_other_process(own_box):
    box = own_box
    box.env["PATH"] += f":{any_toolkit().nvcc.parent}"
    fake_gpu(box, "8.6", "13.2")
    line = [box.prefix / "nvcc", "--dryrun", "--jobserver", *LINE]
    box.run(*line)
    box.run(system_program("strace"), "-o", "calls", "-e", "trace=process", *line)
    calls = [call.split("(")[0] for call in (box.dir / "calls").read_text().splitlines()]
    assert calls[:2] == ["execve", "execve"]


def test_a_changed_toolkit_compiler_gpu_or_driver_is_noticed_at_once(own_box):
    box = own_box
    box.env["NVCC_SHIM_TOOLKIT"] = fake_toolkit(box, "cuda", "9.1")
    assert box.explain("--version")["toolkit"]["version"] == "9.1"
    fake_toolkit(box, "cuda", "12.4", options="12.4")
    assert box.explain("--version")["toolkit"]["version"] == "12.4"
    for gpu, driver in (("8.6", "12.4"), ("9.0", "13.0")):
        fake_gpu(box, gpu, driver)
        plan = box.explain("-c", "k.cu")
        assert (plan["target_gpus"][0]["gpu"], plan["driver"]) == (gpu, driver)
    box.write("cuda/include/crt/host_config.h", "#if __GNUC__ > 98\n#error\n#endif\n")
    for major, changes in ((98, 0), (99, 1)):
        box.write("cxx", f"#!/bin/sh\necho '#define __GNUC__ {major}'\n", executable=True)
        assert len(box.explain("-ccbin", "./cxx", "-c", "k.cu")["changes"]) == changes


@pytest.mark.parametrize(("names", "gpus"), [("'Tesla T4' 'Tesla K80'", ["3.7", "7.5"]), ("'Tesla T4' Unheard-of", [])])
def test_a_driver_that_cannot_be_asked_for_compute_cap(own_box, names, gpus):
    box = own_box
    box.use(any_toolkit())
    refuse = "*compute_cap) echo 'Field \"compute_cap\" is not a valid field to query.'; exit 2"
    fake_gpu(box, "", "11.4", prelude=f"case $1 in {refuse};; *name) printf '%s\\n' {names}; exit;; esac")
    plan = box.explain("-c", "k.cu")
    assert ([entry["gpu"] for entry in plan["target_gpus"]], plan["driver"]) == (gpus, "11.4")


def test_the_driver_version_follows_the_library_path_as_with_cuda_compat(own_box):
    box = own_box
    box.use(any_toolkit())
    fake_gpu(box, "8.0", "$driver", prelude="case $LD_LIBRARY_PATH in *compat) driver=13.0;; *) driver=12.2;; esac")
    for path, driver in ((None, "12.2"), ("/usr/local/cuda/compat", "13.0"), (None, "12.2")):
        assert box.explain("-c", "k.cu", env={"LD_LIBRARY_PATH": path})["driver"] == driver


def test_a_hanging_nvidia_smi_is_killed_and_its_last_answer_stands(own_box):
    box = own_box
    box.use(any_toolkit())
    fake_gpu(box, "8.6", "13.2")
    before = box.explain(*LINE)
    fake_gpu(box, "9.0", "13.2", prelude="sleep 600 & echo $! >pid; wait")
    assert box.explain(*LINE) == before
    wait_until(lambda: not is_running((box.dir / "pid").read_text().strip()))


def test_crashing_probes_leave_the_line_to_nvcc(own_box):
    box = own_box
    box.use(any_toolkit())
    fake_gpu(box, "8.6", "13.2", prelude="kill -SEGV $$")
    assert box.explain(*LINE)["target_gpus"] == []
    box.write("cxx", "#!/bin/sh\nkill -SEGV $$\n", executable=True)
    assert box.explain("-ccbin", "./cxx", "-c", "k.cu")["changes"] == []
    result = box.nvcc(*LINE, env={"NVCC_SHIM_TOOLKIT": fake_toolkit(box, "cuda", "9.1", on_help="kill -SEGV $$")})
    assert result.stdout.split() == LINE and "did not answer" in result.stderr


@pytest.mark.parametrize("closed", ["<&-", ">&-", "2>&-", "<&- >&- 2>&-"])
def test_closed_standard_streams_stay_closed(own_box, closed):
    box = own_box
    on_build = 'for n in 0 1 2; do [ -e /proc/$$/fd/$n ] && open="$open$n"; done; echo "$open $*" >seen'
    box.env |= {"NVCC_SHIM_TOOLKIT": fake_toolkit(box, "cuda", "9.1", on_build=on_build), "NVCC_SHIM_LOG": "log"}
    box.run("sh", "-c", f'exec "$@" {closed}', "sh", box.prefix / "nvcc", *LINE)
    still_open, repaired = (box.dir / "seen").read_text().split(" ", 1)
    assert len(still_open) == 3 - closed.count("&-") and "compute_30" in repaired
    assert len((box.dir / "log").read_text().splitlines()) == 1


def test_nvcc_inherits_signal_state_and_jobserver_descriptors_and_nothing_else(own_box):
    box = own_box
    root = fake_toolkit(box, "cuda", "9.1", on_build="ls /proc/$$/fd; exec grep -E '^Sig(Blk|Ign)' /proc/self/status")
    box.env |= {"NVCC_SHIM_TOOLKIT": root, "NVCC_SHIM_LOG": "log"}
    jobserver = os.pipe()

    def as_make_might():
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGUSR1])

    options = {"pass_fds": jobserver, "preexec_fn": as_make_might}
    direct = box.run(root / "bin/nvcc", *LINE, **options).stdout
    assert box.nvcc(*LINE, **options).stdout == direct and str(jobserver[1]) in direct.split()


def test_ignored_sigchld(own_box):
    box = own_box
    box.use(any_toolkit())
    ignoring = box.explain(*LINE, preexec_fn=lambda: signal.signal(signal.SIGCHLD, signal.SIG_IGN))
    assert ignoring["changes"] and ignoring == box.explain(*LINE, env={"XDG_CACHE_HOME": box.dir / "fresh"})


def test_ctrl_c_during_a_probe_leaves_no_child_or_file(own_box):
    box = own_box
    on_build = f"touch $TMPDIR/partial; sleep 600 & echo $! >{box.dir}/pid.new; mv pid.new pid; wait"
    box.env["NVCC_SHIM_TOOLKIT"] = fake_toolkit(box, "cuda", "12.4", options="12.4", on_build=on_build)
    shim = start(box, "-pedantic-errors", "-c", "k.cu", preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    wait_until((box.dir / "pid").exists)
    shim.send_signal(signal.SIGINT)
    assert shim.wait() == -signal.SIGINT
    wait_until(lambda: not is_running((box.dir / "pid").read_text().strip()))
    assert not list(box.tmp.iterdir())


def test_source_on_standard_input_and_options_from_a_pipe(own_box):
    box = own_box
    box.use(any_toolkit())
    box.nvcc("-arch=sm_20", "-x", "cu", "-c", "-", "-o", "k.o", input=KERNEL)
    assert "_Z1kPi" in box.run("nm", "k.o").stdout
    assert "FROM_PIPE" in box.nvcc("--dryrun", "-optf", "/dev/stdin", "-c", "k.cu", input="-DFROM_PIPE").stderr


def test_arguments_that_are_not_utf_8(box):
    box.use(any_toolkit())
    odd = os.fsdecode(b"caf\xe9\xff")
    box.write(f"{odd}/k.cu", KERNEL)
    box.nvcc("-fPIC", f"-ffile-prefix-map={odd}=x", "-c", f"{odd}/k.cu", "-o", f"{odd}.o", env={"NVCC_SHIM_LOG": "log"})
    assert (box.dir / f"{odd}.o").exists() and "caf\ufffd" in (box.dir / "log").read_text()


def test_blanks_in_the_toolkits_path(box):
    root = box.dir / "my cuda"
    if subprocess.run(["cp", "-al", toolkit("12.4").root, root], check=False).returncode:
        shutil.rmtree(root, ignore_errors=True)
        shutil.copytree(toolkit("12.4").root, root, symlinks=True)
    box.env |= {"NVCC_SHIM_TOOLKIT": root, "XDG_DATA_HOME": box.dir / "my data"}
    old = toolkit("11.8").root
    box.shim("run", "--", "nvcc", "-arch=sm_20", f"-I{old}/include", f"-L{old}/lib64", "k.cu", "-o", "app")
    assert box.code_in("app") == {"sm_50", "compute_50"}


@pytest.mark.parametrize(
    "argument", ["-optf=cycle", "-optf=/dev/zero", "-optf=wide", "-optf=dense", "@/dev/zero", "@at"]
)
def test_cyclic_or_endless_options_files_are_refused_under_a_memory_cap(box, argument):
    box.use(any_toolkit())
    box.write("cycle", "-g -optf cycle")
    box.write("wide", "-optf empty " * 5000)
    box.write("empty", "")
    box.write("dense", "a " * 8_000_000 if "dense" in argument else "")
    box.write("at", "@at @at")

    def cap_memory():
        resource.setrlimit(resource.RLIMIT_AS, (256 << 20, 256 << 20))

    assert "is past the limit of" in box.nvcc(argument, "k.cu", status=1, preexec_fn=cap_memory).stderr


def test_a_repaired_options_file_may_be_longer_than_a_command_line(box):
    box.use(any_toolkit())
    if not Path("/proc/self/fd").exists():
        unavailable("needs /proc")
    box.write("long.rsp", "-arch=sm_20 -DLAST\n" + "--disable-warnings\n" * 150_000)
    assert "LAST" in box.nvcc("--dryrun", "-optf", "long.rsp", "-c", "k.cu").stderr


@pytest.mark.parametrize(
    "text", ["$(touch hit)", "`touch hit`", ";touch hit;", "'$(touch hit)'", '"&touch hit"', "\\$x*"]
)
def test_a_moved_argument_gains_no_shell_meaning(box, text):
    box.use(any_toolkit())
    box.write("w.c", "int main(void) { return 0; }\n")
    box.nvcc("-iquote", text, f"-ffile-prefix-map=/{text}=x", "w.c", f"-Wl,-rpath,/{text}", "-o", "app")
    assert f"[/{text}]" in box.run("readelf", "-d", "app").stdout
    assert not (box.dir / "hit").exists()
