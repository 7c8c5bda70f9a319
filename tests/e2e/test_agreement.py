"""The shim agrees with nvcc: generated valid lines pass untouched, and damaged ones are restored to the same steps.
It also agrees with g++: a repaired line in g++'s spelling defines the same macros and links in the same order.

NVCC_SHIM_TEST_SEED and NVCC_SHIM_TEST_ROUNDS choose other and longer runs.
"""

import os
import random
import re
import shlex

import pytest
from harness import all_toolkits, any_toolkit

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
        forms.append([f"-std={value.upper()}"])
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


# Flags in g++'s spelling. nvcc rejects or cuts each of the first list, and accepts the second as it is.
COMPILE_FLAGS_TO_REPAIR = [
    *["-std=gnu++14", "-std=gnu++1z", "-std=c++1y", "-Os", "-Ofast", "-fPIC", "-pthread", "-fopenmp", "-ffast-math"],
    *["-fno-exceptions", "-funsigned-char", "-DSIZES=4,8", "-DF(a,b)=a+b", "-DT=map<int,int>", "-Wp,-DP=1,-DQ=2"],
]
PLAIN_COMPILE_FLAGS = ["-O2", "-O0", "-std=c++17", "-DA=1", "-DB=a b"]
SHELL_TEXT = ["-DTICK=`echo x`", "-DDOLLAR=$(echo x)$HOME"]
LIBRARIES = ["liba.a", "libb.a", "libc1.so", "libd.so.1", "-le", "-lf"]
STATES = [("--whole-archive", "--no-whole-archive"), ("-Bstatic", "-Bdynamic"), ("--as-needed", "--no-as-needed")]
LINKER_FLAGS = [["-O1"], ["-z", "now"], ["-u", "main"], ["--exclude-libs", "ALL"], ["--wrap", "malloc"]]
RUN_PATHS = ["/a–b", "/o’neil", "/a  b", "/it's:$ORIGIN", "$ORIGIN/../lib"]


def macros(output):
    """The macros in the output of -dM, less those that nvcc adds."""
    return {line for line in output.splitlines() if line.startswith("#define") and not re.search("CUDA|__NV", line)}


def test_generated_compiles_define_what_gxx_defines(box):
    box.use(any_toolkit())
    box.write("empty.cpp", "")
    rng = random.Random(SEED)
    for _ in range(ROUNDS):
        flags = rng.sample(COMPILE_FLAGS_TO_REPAIR, 3) + rng.sample(PLAIN_COMPILE_FLAGS, 2)
        rng.shuffle(flags)
        given = flags
        if rng.random() < 0.3:
            flags = [*flags, rng.choice(SHELL_TEXT)]
            box.write("args.rsp", shlex.join(flags))
            given = ["@args.rsp"]
        expected = macros(box.run("g++", "-E", "-dM", *flags, "empty.cpp").stdout)
        assert macros(box.nvcc("-E", "-Xcompiler=-dM", *given, "empty.cpp").stdout) == expected, flags


def random_link(rng):
    """A link in g++'s spelling, and the same for the shim, where a -Wl flag may also be wrapped or come apart."""
    parts = [[library] for library in rng.sample(LIBRARIES, 4)]
    for opening, closing in rng.sample(STATES, rng.randint(0, 2)):
        start = rng.randint(0, len(parts))
        parts.insert(rng.randint(start, len(parts)), [f"-Wl,{closing}"])
        parts.insert(start, [f"-Wl,{opening}"])
    for words in [*rng.sample(LINKER_FLAGS, 2), ["-rpath", rng.choice(RUN_PATHS)]]:
        forms = [["-Wl," + ",".join(words)]]
        if re.fullmatch(r"\w+", words[-1]):
            forms += [[f"-Wl,{words[0]}", words[1]], ["-Xlinker", *words]]
        parts.insert(rng.randint(0, len(parts)), rng.choice(forms))
    for_gxx, for_shim = ["main.o"], ["main.o"]
    for words in parts:
        for_gxx += words
        can_wrap = len(words) == 1 and re.fullmatch(r"-Wl,[\w,-]+", words[0])
        for_shim += [rng.choice(["-Xcompiler", "-Xlinker"]), *words] if can_wrap and rng.random() < 0.4 else words
    return for_gxx, for_shim


def linker_view(box, command):
    """The libraries in order, each with the state that it is linked in, and the other generated flags."""
    output = box.run("sh", "-c", f"{command} -###").stderr
    (call,) = (line for line in output.splitlines() if "collect2" in line)
    words = [word.replace("\\$", "$") for word in shlex.split(call)]
    state, libraries = {}, []
    for word in words:
        state |= {pair: word for pair in STATES if word in pair}
        if word in LIBRARIES:
            libraries.append((word, dict(state)))
    generated = [*LINKER_FLAGS, *(["-rpath", path] for path in RUN_PATHS)]
    return libraries, [flag for flag in generated if any(words[i : i + len(flag)] == flag for i in range(len(words)))]


def test_generated_links_reach_the_linker_as_they_do_from_gxx(box):
    box.use(any_toolkit())
    for name in ["main.o", "main", "now", "ALL", "malloc", *(name for name in LIBRARIES if name.startswith("lib"))]:
        box.write(name, "")
    rng = random.Random(SEED)
    for _ in range(ROUNDS):
        for_gxx, for_shim = random_link(rng)
        link_step = box.nvcc("--dryrun", "--no-device-link", *for_shim).stderr.splitlines()[-1].removeprefix("#$ ")
        assert linker_view(box, link_step) == linker_view(box, shlex.join(["g++", *for_gxx])), for_shim
