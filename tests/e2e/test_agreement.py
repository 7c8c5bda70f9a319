"""The shim agrees with nvcc: generated valid lines pass untouched, and damaged ones are restored to the same steps.

NVCC_SHIM_TEST_SEED and NVCC_SHIM_TEST_ROUNDS choose other and longer runs.
"""

import os
import random
import re
import shlex

import pytest
from harness import all_toolkits

SEED = int(os.environ.get("NVCC_SHIM_TEST_SEED", 1))
ROUNDS = int(os.environ.get("NVCC_SHIM_TEST_ROUNDS", 30))

SWITCHES = ["-g", "-lineinfo", "--use_fast_math", "--expt-relaxed-constexpr", "-extended-lambda", "-w", "-restrict"]
SINGLE = {
    ("-O", "--optimize"): ["0", "2", "3"],
    ("-std", "--std"): ["c++11", "c++14", "c++17"],
    ("-ftz", "--ftz"): ["true", "false"],
    ("-maxrregcount", "--maxrregcount"): ["32", "64"],
    ("-default-stream", "--default-stream"): ["per-thread", "legacy"],
    ("-cudart", "--cudart"): ["shared", "static"],
}
LISTS = {
    ("-D", "--define-macro"): [
        "A",
        "B=1",
        "C=1,D=2",
        r"E=4\,8",
        r"F(a\,b)=a",
        'G="x,y"',
        "H=a b",
        r"I=\"s\"",
        "J=-O3 -g",
    ],
    ("-I", "--include-path"): ["inc", "my dir", '"a,b"', "inc,/opt/x", "/données"],
    ("-isystem", "--system-include"): ["inc", "my dir"],
    ("-L", "--library-path"): ["inc", "my dir"],
    ("-l", "--library"): ["m", "m,dl"],
    ("-Xcompiler", "--compiler-options"): [
        *["-fPIC", "-Wall", "-pthread", "-march=x86-64", "-fno-common,-Wextra", "-fPIC -Wshadow", "'-fPIC'", '"-Wall"'],
        *[r"-fsanitize=address\,undefined", r"-Wp\,-DP=1", "-DQ='a b'", "-iquote,inc", "-Werror=format"],
    ],
    ("-Xlinker", "--linker-options"): ["-rpath,/x", "-z,now", "-rpath,$ORIGIN/lib"],
    ("-Xptxas", "--ptxas-options"): ["-v", "-O2,-v", "--warn-on-spills"],
    ("-Xcudafe", "--cudafe-options"): ["--diag_suppress=177"],
    ("-Werror", "--Werror"): ["reorder", "reorder,cross-execution-space-call"],
    ("-gencode", "--generate-code"): [
        *["arch=compute_80,code=sm_80", "code=sm_86,arch=compute_75", "arch=compute_86,code=[sm_86,compute_86]"],
        'arch=compute_89,code="sm_89,compute_89"',
    ],
}


def random_options(rng):
    """(short name, value, words) for each option of a valid line."""
    options = [(name, None, [name]) for name in rng.sample(SWITCHES, rng.randint(0, 3))]
    for names in [*rng.sample(list(SINGLE), rng.randint(0, 3)), *rng.choices(list(LISTS), k=rng.randint(2, 7))]:
        name, value = rng.choice(names), rng.choice({**SINGLE, **LISTS}[names])
        styles = [[name, value], [f"{name}={value}"], *([[name + value]] if len(name) == 2 else [])]
        options.append((names[0], value, rng.choice(styles)))
    rng.shuffle(options)
    return options


def damages(name, value, words):
    """What build systems, shells and editors do to one option."""
    first, rest = words[0], words[1:]
    forms = [[" " + first, *rest], ["", *words], ["–" + first[1:], *rest]] if first.isascii() else []
    if re.fullmatch(r"[\w=,+/.-]+", "".join(words)):
        forms += [[f"'{first}'", *rest], [f'" {first}"', *rest], ["SHELL:" + " ".join(words)]]
        if len(first) > 2 and rest:
            forms.append([" ".join(words)])
    # With a CR, -lineinfo is a library, which a compile does not miss.
    if (value is None and name != "-lineinfo") or any(name in names for names in SINGLE):
        forms.append([*words[:-1], words[-1] + "\r"])
    if name == "-Xcompiler" and value.startswith("-") and not re.search(r"(?<!\\),| ", value):
        forms += [[value.replace("\\", "")], [name, f'" {value}"'.replace("\\", "")], [name, value.replace("\\", "")]]
    if name == "-Xlinker":
        forms += [[f"-Wl,{value}"], [name, f"-Wl,{value}"]]
    if name == "-Xcudafe" or value == "--warn-on-spills":
        forms.append([value])
    if name == "-D" and "\\," in value:
        forms.append([name + value.replace("\\,", ",")])
    if value == "my dir":
        forms.append([name, "my", "dir"])
    if name == "-std":
        forms.append([f"-std={value.replace('c++', 'gnu++')}"])
    if name == "-gencode":
        forms += [[name, value.replace(",", ";")], [name, *value.split(",", 1)], [name, value.upper()]]
    return forms or [words]


def steps(box, program, line):
    """The words of each step that nvcc would run, without the names of temporary files."""
    output = box.run(program, "--dryrun", *line).stderr
    commands = [step[3:] for step in output.splitlines() if step.startswith("#$ ") and not re.match(r"#\$ \w+=", step)]
    # The order of architecture options decides only the order of steps, and of the images within one.
    return sorted(meaning(shlex.split(re.sub(r"tmpxft_[\w-]+?_(?=[a-z]+[._])", "", command))) for command in commands)


def meaning(words):
    images = sorted(word for word in words if word.startswith("--image"))
    return [word.replace("\\$", "$") for word in words if word not in images] + images


@pytest.mark.parametrize("chosen", all_toolkits(), ids=str)
def test_generated_lines(box, chosen):
    box.use(chosen)
    box.let_plain_nvcc_link(chosen)
    (box.dir / "my dir").mkdir()
    rng = random.Random(f"{SEED} {chosen}")
    for _ in range(ROUNDS):
        options = random_options(rng)
        links = rng.random() < 0.4 or any(name == "-Xlinker" for name, _, _ in options)
        rest = [*chosen.host, "k.cu", "-o", "app"] if links else [*chosen.host, "-c", "k.cu", "-o", "k.o"]
        valid = [word for _, _, words in options for word in words] + rest
        plan = box.explain(*valid)
        assert (plan["after"], plan["changes"]) == (valid, [])

        damaged = [word for option in options for word in rng.choice([option[2], rng.choice(damages(*option))])]
        if rng.random() < 0.2:
            box.write("args.rsp", shlex.join(damaged))
            damaged = ["@args.rsp"]
        assert steps(box, box.prefix / "nvcc", damaged + rest) == steps(box, chosen.nvcc, valid), (valid, damaged)
