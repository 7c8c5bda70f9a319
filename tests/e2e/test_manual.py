"""The man page as man shows it, and the completions as real shells offer them."""

import json
import os
import pty
import re
import select
import subprocess

import pytest
from harness import any_toolkit, system_program

# Each defines the key ^T, which completes the line and prints the candidates between << and >>.
START_UP = {
    "bash": r"""
source "$SHARE/bash-completion/completions/nvcc-shim"
recorded() { _nvcc_shim "$@"; echo "<<${COMPREPLY[*]}>>"; }
complete -F recorded nvcc-shim
bind '"\C-t": complete'
""",
    "zsh": r"""
fpath=("$SHARE/zsh/site-functions" $fpath)
autoload -Uz compinit && compinit -u -D
compadd() {
  local -a hits
  (( ${@[(I)-[OAD]]} )) || { builtin compadd -O hits "$@"; found+=($hits) }
  builtin compadd "$@"
}
recorded() { local -aU found; _main_complete; compstate[insert]=; compstate[list]=; print "<<$found>>" }
zle -C recorded complete-word recorded
bindkey -e '^T' recorded
""",
}


def rows_under(heading, help_text):
    """The name and the description in each row of one section of the help."""
    section = re.search(rf"^{heading}.*\n((?:  .*\n)+)", help_text, re.MULTILINE)
    return [re.split(r"\s{2,}", row.strip()) for row in section[1].splitlines()] if section else []


def commands(box):
    return [name for name, _ in rows_under("Commands", box.shim("--help").stdout)]


def settings(box):
    return list(json.loads(box.shim("config", "--json").stdout)["settings"])


class Shell:
    """An interactive shell on a terminal."""

    def __init__(self, name, box):
        start_up = box.write(".zshrc", START_UP[name] + "PS1='ready: '\n")
        self.terminal, other_end = pty.openpty()
        variables = {"SHARE": box.prefix / "share", "PATH": f"{box.prefix}/bin:/usr/bin:/bin", "TERM": "dumb"}
        self.process = subprocess.Popen(
            [system_program(name), *(["--rcfile", start_up] if name == "bash" else ["--no-globalrcs"]), "-i"],
            env=box.environment({**variables, "ZDOTDIR": box.dir}),
            cwd=box.dir,
            start_new_session=True,
            **dict.fromkeys(("stdin", "stdout", "stderr"), other_end),
        )
        os.close(other_end)
        self.wait_for("ready: ")

    def wait_for(self, pattern):
        seen = ""
        while not (match := re.search(pattern, seen)):
            assert select.select([self.terminal], [], [], 30)[0], f"the shell stopped after: {seen}"
            seen += os.read(self.terminal, 65536).decode()
        return match

    def offers(self, line):
        os.write(self.terminal, f"\x05\x15nvcc-shim {line}\x14".encode())
        return set(self.wait_for("<<(.*)>>")[1].split())

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self.terminal)


@pytest.fixture(params=START_UP)
def shell(request, box):
    box.env["NVCC_SHIM_SEARCH"] = str(box.use(any_toolkit()).root)
    started = Shell(request.param, box)
    yield started
    started.close()


def test_completion_offers_every_command_option_and_setting(box, shell):
    assert shell.offers("") == set(commands(box))
    assert shell.offers("--v") == {"--version"}
    everywhere = {f"--{name}" for name in ("help", *settings(box))}
    for command in commands(box):
        own = {name.split()[0] for name, _ in rows_under("Options", box.shim(command, "--help").stdout)}
        assert shell.offers(f"{command} --") == everywhere | own, command


def test_completion_offers_the_values_that_the_program_takes(box, shell):
    for setting in ("arch-mode", "verbosity"):
        refusal = box.shim("config", f"--{setting}", "?", status="fails").stderr
        values = set(re.search(r"Use one of: (.*?)\.", refusal)[1].split(", "))
        assert shell.offers(f"run --{setting} ") == values
        assert shell.offers(f"run --strict --{setting}=") == values
    for line in ("env --shell", "config --gpus", "config --driver"):
        offered = shell.offers(f"{line} ")
        assert offered
        for value in offered:
            box.shim(*line.split(), value)


def test_completion_offers_toolkits_programs_and_files(box, shell):
    box.write("kept/build.log", "")
    assert shell.offers("use ") == shell.offers("run --toolkit ") == {any_toolkit().version}
    assert "printenv" in shell.offers("run --gpus 8.6 -- printen")
    assert shell.offers("run --mount k") == {"kept"}
    for line in ("diagnose k.", "explain -- -c k.", "run -- make k.", "config --log=k."):
        assert shell.offers(line) == {"k.cu"}, line


def test_man_finds_a_page_that_says_all_that_the_help_says(box):
    # man looks beside each directory on PATH.
    beside = {"PATH": f"{box.prefix}/bin:/usr/bin:/bin", "MANWIDTH": "200"}
    shown = box.run(system_program("man"), "--warnings=w", "nvcc-shim", env=beside)
    assert shown.stderr == ""
    page = " ".join(shown.stdout.split())
    assert box.shim("--version").stdout.strip() in page
    for command in commands(box):
        for line in box.shim(command, "--help").stdout.replace("`", "").splitlines():
            if not line.endswith(":"):
                assert " ".join(line.removeprefix("Usage:").split()) in page
    for setting in settings(box):
        assert f"NVCC_SHIM_{setting.upper().replace('-', '_')} " in page
