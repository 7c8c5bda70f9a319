"""explain, config, the log, help, and the messages of a call."""

import json
import os
import pty
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from harness import any_toolkit, toolkit


def test_explain_shows_each_change_and_a_line_that_a_shell_takes(box):
    box.use(toolkit("12.4"))
    env = {"NVCC_APPEND_FLAGS": "-arch=sm_120", "NVCC_SHIM_GPUS": "8.6,12.0"}
    report = box.shim("explain", "--", "nvcc", "-fmacro-prefix-map=it's=$x", "-c", "k.cu", env=env).stdout
    assert not (box.dir / "k.o").exists()
    for part in (
        "CUDA 12.4",
        "NVCC_SHIM_TOOLKIT",
        "architectures:",
        "host-flag:",
        "8.6 is not served",
        "12.0 is served",
    ):
        assert part in report
    box.run("sh", "-c", report.splitlines()[-1], env=env)
    assert box.code_in("k.o") == {"sm_90", "compute_90"}


@pytest.mark.parametrize(("driver", "served"), [("13.2", True), ("13.0", False), ("12.9", False)])
def test_explain_knows_when_the_driver_is_too_old(box, driver, served):
    box.use(toolkit("13.2"))
    plan = box.explain("-arch=sm_75", "k.cu", env={"NVCC_SHIM_GPUS": "9.0", "NVCC_SHIM_DRIVER": driver})
    assert plan["target_gpus"] == [{"gpu": "9.0", "served": served}]


def test_config_shows_the_origin_of_each_setting(own_box):
    box = own_box
    (box.prefix / "etc").mkdir()
    (box.prefix / "etc/nvcc-shim.conf").write_text("strict = yes\nlegacy = yes\ndriver = 12.0\narch-mode = only\n")
    user = box.write("config/nvcc-shim/config", "legacy = no\ndriver = 12.1\narch-mode = only\n")
    env = {"XDG_CONFIG_HOME": box.dir / "config", "NVCC_SHIM_DRIVER": "12.2", "NVCC_SHIM_ARCH_MODE": "only"}
    settings = json.loads(box.shim("config", "--json", "--arch-mode", "cover", env=env).stdout)["settings"]
    assert settings["strict"] == {"value": "true", "origin": str(box.prefix / "etc/nvcc-shim.conf")}
    assert settings["legacy"] == {"value": "false", "origin": str(user)}
    assert settings["driver"] == {"value": "12.2", "origin": "NVCC_SHIM_DRIVER"}
    assert settings["arch-mode"] == {"value": "cover", "origin": "--arch-mode"}
    assert settings["verbosity"] == {"value": "warn", "origin": "default"}
    user.chmod(0o666)
    assert "chmod o-w" in box.shim("config", env=env, status=1).stderr


def test_misspellings_get_a_suggestion(box):
    box.use(any_toolkit())
    assert "Did you mean 'doctor'?" in box.shim("docter", status=2).stderr
    assert "Did you mean '--arch-mode'?" in box.shim("run", "--archmode=only", "--", "true", status=2).stderr
    assert "Put -- before" in box.shim("explain", "-arch=sm_20", "k.cu", status=2).stderr
    quoted = box.shim("fix", "--", "make all", status=127).stderr
    assert "leave out the quotes" in quoted and "doctor" not in quoted
    assert "Did you mean NVCC_SHIM_GPUS?" in box.shim("config", env={"NVCC_SHIM_GPU": "8.6"}).stderr
    error = box.nvcc("--version", env={"NVCC_SHIM_ARCH_MODE": "covr"}, status=1).stderr
    assert "'covr'" in error and "NVCC_SHIM_ARCH_MODE" in error and "repair, cover, only" in error


def test_switches_take_no_value_and_a_commands_own_flags_stay_its_own(box):
    box.use(any_toolkit())
    assert box.shim("run", "--strict", "sh", "-c", 'echo "$NVCC_SHIM_STRICT" "$0"', "--json").stdout == "true --json\n"
    assert "Examples:" in box.shim("run", "--help").stdout


def test_the_log_gets_one_whole_line_for_each_of_many_parallel_calls(box):
    box.use(any_toolkit())
    box.env["NVCC_SHIM_LOG"] = box.dir / "log"
    with ThreadPoolExecutor(16) as pool:
        list(pool.map(lambda n: box.nvcc("--version", f"-DN={n}", *["-DPADDING"] * 3000), range(32)))
    box.nvcc("-arch=sm_20", "--dryrun", "k.cu")
    box.nvcc("-arch=sm_20", "--dryrun", "k.cu", env={"NVCC_SHIM_STRICT": "1"}, status=1)
    *parallel, repaired, refused = map(json.loads, (box.dir / "log").read_text().splitlines())
    assert sorted(record["before"][1] for record in parallel) == sorted(f"-DN={n}" for n in range(32))
    assert "architectures" in [change["rule"] for change in repaired["changes"]] and "strict" in refused["error"]
    assert "cannot write the log" in box.nvcc("--version", env={"NVCC_SHIM_LOG": "/proc/log"}).stderr


@pytest.mark.parametrize(("verbosity", "lines"), [("quiet", 0), ("warn", 1), ("info", 2), ("debug", 4)])
def test_alterations_warn_and_respellings_inform(box, verbosity, lines):
    chosen = box.use(any_toolkit())
    line = [*chosen.host, "-arch=sm_20", "-fPIC", "--dryrun", "-c", "k.cu"]
    messages = box.nvcc(*line, env={"NVCC_SHIM_VERBOSITY": verbosity}).stderr.splitlines()
    assert sum(message.startswith("nvcc-shim: ") for message in messages) == lines


def test_colour_only_on_a_terminal_and_not_with_no_color(box):
    def on_terminal(argument, env):
        master, slave = pty.openpty()
        command = [box.prefix / "bin/nvcc-shim", argument]
        subprocess.run(command, stdout=slave, stderr=slave, env=box.environment(env), check=False)
        return os.read(master, 4096)

    for argument in ("config", "no-such-command"):
        assert b"\033[" in on_terminal(argument, {})
        assert b"\033[" not in on_terminal(argument, {"NO_COLOR": "1"})
        assert "\033[" not in box.shim(argument, status=None).output
