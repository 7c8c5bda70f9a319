"""Compiler caches behind the shim, in front of it, and on PATH under nvcc's name."""

import json

import pytest
from harness import from_testbed, pip_toolkit, system_program, toolkit, usual_toolkit
from sample_builds import environment_of, put_first_on_path

COMPILE = ["-arch=sm_30", "-c", "k.cu", "-o", "k.o"]


def ccache_hits(box):
    counters = dict(line.split("\t") for line in box.run("ccache", "--print-stats").stdout.splitlines())
    return int(counters["direct_cache_hit"]) + int(counters["preprocessed_cache_hit"])


def machine_code(box):
    return {code for code in box.code_in("k.o") if code.startswith("sm_")}


@pytest.fixture
def box(box):
    system_program("ccache")
    box.env["CCACHE_DIR"] = box.home / "ccache"
    box.use(usual_toolkit())
    return box


@pytest.fixture
def sccache(box, tmp_path_factory):
    """sccache with a server of this test's own."""
    program = from_testbed("tools") / "bin/sccache"
    box.env |= {"SCCACHE_DIR": box.home / "sccache", "SCCACHE_SERVER_UDS": tmp_path_factory.mktemp("s") / "socket"}
    box.run(program, "--start-server")
    yield program
    box.run(program, "--stop-server")


def test_ccache_as_launcher(box):
    box.use(toolkit("12.4"))
    box.env["NVCC_SHIM_LAUNCHER"] = "ccache"
    box.nvcc(*COMPILE)
    box.nvcc(*COMPILE)
    assert (ccache_hits(box), machine_code(box)) == (1, {"sm_50"})
    box.nvcc(*COMPILE, env={"NVCC_SHIM_TOOLKIT": toolkit("13.0").root})
    assert (ccache_hits(box), machine_code(box)) == (1, {"sm_75"})


def test_sccache_as_launcher(box, sccache):
    for _ in range(2):
        box.shim("run", "--launcher", sccache, "--", "nvcc", *COMPILE)
        assert machine_code(box) == {usual_toolkit().oldest_code}
        (box.dir / "k.o").unlink()
    hits = json.loads(box.run(sccache, "--show-stats", "--stats-format=json").stdout)["stats"]["cache_hits"]
    assert hits["counts"]["CUDA"] == 1


def test_sccache_on_both_sides(box, sccache):
    """Meson and PyTorch put it in front by themselves, whatever `launcher` says."""
    box.run(sccache, "--stop-server")
    box.shim("run", "--launcher", sccache, "--", sccache, "nvcc", *COMPILE, timeout=120)
    assert machine_code(box) == {usual_toolkit().oldest_code}


def test_ccache_in_front_under_run_follows_toolkit_and_policy(box):
    box.use(toolkit("12.4"))

    def build(*settings):
        box.shim("run", *settings, "--", "ccache", "nvcc", *COMPILE)
        return ccache_hits(box), machine_code(box)

    assert build() == (0, {"sm_50"})
    assert build() == (1, {"sm_50"})
    assert build("--gpus", "8.6") == (1, {"sm_50", "sm_86"})
    assert build("--toolkit", toolkit("13.0").root) == (1, {"sm_75"})


def test_ccache_in_front_without_run_is_safe_with_the_fingerprint(box):
    box.use(toolkit("12.4"))

    def build(**variables):
        box.run("ccache", "nvcc", *COMPILE, env=variables)
        return ccache_hits(box), machine_code(box)

    put_first_on_path(box, box.prefix / "bin")
    box.run("ccache", "--set-config", "compiler_check=nvcc-shim fingerprint %compiler%")
    assert build() == (0, {"sm_50"})
    assert build() == (1, {"sm_50"})
    assert build(NVCC_SHIM_TOOLKIT=toolkit("13.0").root) == (1, {"sm_75"})


@pytest.mark.parametrize(
    "change",
    [
        {"CUDAHOSTCXX": "g++-11"},
        {"NVCC_SHIM_ARCH_MODE": "only"},
        {"NVCC_SHIM_SKIP": "standard"},
        {"NVCC_SHIM_LEGACY": "1"},
        {"NVCC_APPEND_FLAGS": "-O3"},
    ],
    ids=lambda change: next(iter(change)),
)
def test_the_fingerprint_of_a_shim_alone_changes_with_policy(box, change):
    def changes(compiler):
        return box.shim("fingerprint", compiler).stdout != box.shim("fingerprint", compiler, env=change).stdout

    # Of these, only legacy reaches g++ too.
    assert (changes(box.prefix / "nvcc"), changes("g++")) == (True, "NVCC_SHIM_LEGACY" in change)


@pytest.mark.parametrize("shim_first", [True, False], ids=["shim-first", "ccache-first"])
def test_no_order_on_path_loops(box, shim_first):
    masquerade = box.dir / "masquerade"
    masquerade.mkdir()
    (masquerade / "nvcc").symlink_to(system_program("ccache"))
    order = [box.prefix / "bin", masquerade]
    put_first_on_path(box, *(order if shim_first else reversed(order)), usual_toolkit().root / "bin")
    box.run("nvcc", *COMPILE, env={"NVCC_SHIM_TOOLKIT": None, "NVCC_SHIM_LAUNCHER": "ccache"})
    assert machine_code(box) == {usual_toolkit().oldest_code}


def test_the_fingerprint_of_every_compiler_changes_with_compat(box):
    for compiler in (box.prefix / "nvcc", "g++"):
        with_feature = box.shim("fingerprint", compiler, env={"NVCC_SHIM_COMPAT": "pic"}).stdout
        assert with_feature != box.shim("fingerprint", compiler).stdout


def test_the_key_of_sccache_follows_toolkit_and_policy_and_keeps_the_users_part(box):
    """Before 0.9.1, nothing else tells sccache in front of the shim that a line builds something else."""
    box.use(toolkit("12.4"))
    name = "SCCACHE_C_CUSTOM_CACHE_BUSTER"

    def key(*settings, present="mine"):
        return environment_of(box, *settings, env={name: present})[name]

    first = key("--gpus", "8.6")
    assert first.startswith("mine")
    assert key("--gpus", "8.6", present=first) == first
    assert len({first, key("--gpus", "8.9"), key("--gpus", "8.6", "--toolkit", pip_toolkit().root)}) == 3
