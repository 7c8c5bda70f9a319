"""The lines in tests/cases, on real toolkits.

One JSON object a line:
  id, class, why   its name, the kind of fault, and what must hold
  toolkits         the CUDA versions to run it on
  argv, env        the call; {CWD} is its directory, and {gcc-14} or {cuda-12.0} a testbed directory
  files, setup     files to write and a shell command to run first; k.cu is a trivial program unless given
  check            for broken lines, a shell test of the result; out.txt is the output, dry.txt the --dryrun steps
  reference        for broken lines, one correct repair, for the reader
"""

import json
import os
import re
import subprocess

import pytest
from harness import REPOSITORY, cuobjdump, from_testbed, pip_toolkit, toolkit, usual_toolkit

FLAG_VARIABLES = ("NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS")

# Preloaded into the real nvcc. It acts only in the test's own child, so a record shows that nvcc was exec'd in place.
RECORDER = r"""
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
__attribute__((constructor)) static void record(int argc, char **argv) {
  const char *names[] = {"NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS"};
  if (strcmp(argv[0], getenv("RECORD_NVCC")) || getppid() != atoi(getenv("RECORD_PARENT"))) return;
  FILE *out = fopen("record", "w");
  for (int i = 0; i < 2; ++i) fprintf(out, "%s%c", getenv(names[i]) ? getenv(names[i]) : "", 0);
  for (int i = 1; i < argc; ++i) fprintf(out, "%s%c", argv[i], 0);
  fclose(out);
  _exit(0);
}
"""


def load(name):
    return [json.loads(line) for line in (REPOSITORY / "tests/cases" / name).read_text().splitlines()]


def prepare(box, case):
    text = re.sub(r"\{((?:gcc|cuda)-[\d.]+)\}", lambda match: str(from_testbed(match[1])), json.dumps(case))
    case = json.loads(text.replace("{CWD}", str(box.dir)))
    for name, content in case.get("files", {}).items():
        box.write(name, content)
    if "setup" in case:
        box.run("sh", "-c", case["setup"])
    return case


@pytest.fixture(scope="session")
def recorder(tmp_path_factory):
    library = tmp_path_factory.mktemp("recorder") / "record.so"
    subprocess.run(["cc", "-shared", "-fPIC", "-xc", "-", "-o", library], input=RECORDER, text=True, check=True)
    return library


def check_result(box, nvcc, case, status):
    check = case.get("check", "true")
    if "dry.txt" in check:
        steps = box.run(nvcc, "--dryrun", *case["argv"], env=case.get("env")).output.splitlines()
        box.write("dry.txt", "".join(f"{step}\n" for step in steps if step.startswith("#$")))
    return box.run("sh", "-c", check, env={"CUOBJDUMP": cuobjdump()}, status=status)


def works_without_the_shim(box, chosen, case):
    """Whether the real nvcc builds the line with the right result. What it writes is removed again."""
    before = set(box.dir.rglob("*"))
    result = box.run(chosen.nvcc, *case["argv"], env=case.get("env"), status=None)
    box.write("out.txt", result.output)
    works = result.returncode == 0 and check_result(box, chosen.nvcc, case, status=None).returncode == 0
    for path in set(box.dir.rglob("*")) - before:
        if path.is_file():
            path.unlink()
    return works


def depends_on_release(case):
    """A case that is not about a release is listed for 12.4."""
    classes = ("arch-too", "arch-mode", "version", "two-toolkits", "host-compiler")
    expects_oldest_or_newest_code = re.search("sm_50|sm_90", case.get("check", ""))
    return case["toolkits"] != ["12.4"] or case["class"].startswith(classes) or expects_oldest_or_newest_code


@pytest.mark.parametrize("case", load("broken.jsonl"), ids=lambda case: case["id"])
def test_broken_line_fails_in_nvcc_and_builds_through_the_shim(box, case):
    for version in case["toolkits"]:
        chosen = box.use(toolkit(version) if depends_on_release(case) else usual_toolkit(version))
        case = prepare(box, case)
        env = case.get("env", {})
        assert not works_without_the_shim(box, chosen, case)
        box.write("out.txt", box.nvcc(*case["argv"], env=env).output)
        check_result(box, box.prefix / "nvcc", case, status=0)


@pytest.mark.parametrize("version", ["11.8", "12.0", "12.4", "12.6", "12.8", "12.9", "13.0", "13.2", "pip"])
def test_valid_lines_reach_nvcc_untouched(box, recorder, version):
    chosen = box.use(pip_toolkit() if version == "pip" else toolkit(version))
    box.let_plain_nvcc_link(chosen)
    box.env |= {"LD_PRELOAD": recorder, "RECORD_NVCC": chosen.nvcc, "RECORD_PARENT": os.getpid()}
    if chosen.host:
        (box.dir / "host").mkdir()
        for name in ("gcc", "g++"):
            (box.dir / "host" / name).symlink_to(chosen.host[1].replace("g++", name))
        box.env["PATH"] = f"{box.dir}/host:/usr/bin:/bin"
    cases = [case for case in load("valid.jsonl") if chosen.version in case["toolkits"]]
    assert cases
    for case in cases:
        env = case.get("env", {})
        for gpus in ("none", "9.0"):
            (box.dir / "record").unlink(missing_ok=True)
            result = box.nvcc(*case["argv"], env={"NVCC_SHIM_GPUS": gpus, **env})
            received = (box.dir / "record").read_bytes().decode().split("\0")[:-1]
            assert received == [env.get(name, "") for name in FLAG_VARIABLES] + case["argv"], case["id"]
            assert result.output == "", case["id"]
