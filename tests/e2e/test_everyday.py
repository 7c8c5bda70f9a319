"""`fix` with no command, and the small things that a newcomer meets."""

import json
import re

import pytest
from fixing import install
from harness import newest

MAKEFILE = "k: k.cu\n\tnvcc -arch=sm_30 k.cu -o k\n"
CMAKE = "cmake_minimum_required(VERSION 3.18)\nproject(p CUDA)\nadd_executable(k k.cu)\n"


@pytest.mark.parametrize(
    ("files", "program"),
    [
        ({"Makefile": MAKEFILE, "setup.py": "raise SystemExit(1)"}, "k"),
        ({"CMakeLists.txt": CMAKE, "build/notes.txt": "mine"}, "build-nvcc-shim/k"),
        ({"configure": "cp Makefile.in Makefile", "Makefile.in": MAKEFILE}, "k"),
    ],
    ids=["make", "cmake", "configure"],
)
def test_fix_finds_the_build(box, files, program):
    install(box, newest(13))
    box.write("k.cu", "int main() { cudaThreadSynchronize(); }")
    for name, text in files.items():
        box.write(name, text)
    assert "so the command is" in box.shim("fix", "-y").stderr
    assert (box.dir / program).exists()


def test_fix_says_where_a_build_is_if_it_is_not_here(box):
    assert "nvcc-shim fix -- " in box.shim("fix", status=1).stderr
    box.write("my code/meson.build", "")
    assert "cd 'my code'" in box.shim("fix", status=1).stderr


def test_env_reaches_gxx_and_can_be_evaluated_twice(box):
    install(box, newest(13))
    box.write("m.cpp", "float f = FLT_MAX;")
    step = 'eval "$(nvcc-shim env --compat include:cfloat)"; echo "$PATH $COMPILER_PATH";'
    first, second = box.run("sh", "-ec", f"{step} {step} g++ -c m.cpp; /usr/bin/g++ -c m.cpp").stdout.splitlines()
    assert first == second


def test_no_line_of_help_is_wider_than_100_columns(box):
    overview = box.shim("--help").stdout
    commands = re.findall(r"^  ([a-z]+)  ", overview, flags=re.M)
    assert "inspect" in commands
    for text in [overview, *(box.shim(command, "--help").stdout for command in commands)]:
        assert [line for line in text.splitlines() if len(line) > 100] == []


@pytest.mark.parametrize("rule", ["legacy", "host-compiler"])
def test_a_rule_may_have_the_name_of_a_setting(box, rule):
    assert re.search(rf"skip +{rule} ", box.shim("config", "--skip", rule).stdout)


def test_a_log_in_utf_16(box):
    box.write("log", 'k.cu(1): error: identifier "mul24" is undefined\r\n'.encode("utf-16"))
    assert json.loads(box.shim("diagnose", "--json", "log").stdout)["findings"][0]["id"] == "old-intrinsics"


@pytest.mark.parametrize(("shell", "query"), [("bash", "complete -p nvcc-shim"), ("zsh", "echo $_comps[nvcc-shim]")])
def test_one_line_turns_on_completion(box, shell, query):
    assert "_nvcc" in box.run(shell, "-c", f'eval "$({box.prefix}/bin/nvcc-shim completion {shell})"; {query}').stdout
