"""The docs and the layout stay true to the code."""

import json
import re
import shlex
import shutil
from pathlib import Path

import pytest
from fakes import fake_toolkit
from harness import BUILD, REPOSITORY, any_toolkit, newest, pip_toolkit, toolkit, usual_toolkit

LAYERS = re.search(r"foreach\(folder (text .*)\)", (REPOSITORY / "src/CMakeLists.txt").read_text())[1].split()


def table_rows(page):
    """The cells of each row that starts with a name in backquotes."""
    lines = (REPOSITORY / "docs" / page).read_text().splitlines()
    return [[cell.strip().strip("`") for cell in line.split("|")[1:-1]] for line in lines if line.startswith("| `")]


def test_the_table_of_rules_lists_every_rule_in_order(box):
    known = box.shim("config", "--skip", "?", status=1).stderr.split("one of: ")[1].split(".")[0]
    assert [row[0] for row in table_rows("rules.md")] == known.split(", ")


def test_each_rule_has_a_file_of_its_name_in_the_folder_of_its_stage():
    table = re.findall(r'{"([\w-]+)", Stage::(\w+), rules::(\w+)}', (REPOSITORY / "src/repair/engine.cpp").read_text())
    assert [name for name, _, _ in table] == [row[0] for row in table_rows("rules.md")]
    folder = REPOSITORY / "src/repair/rules"
    defined = {
        str(file.relative_to(folder)): re.findall(r"^Changes rules::(\w+)\(", file.read_text(), flags=re.M)
        for file in folder.rglob("*.*")
    }
    assert defined == {f"{stage}/{name.replace('-', '_')}.cpp": [function] for name, stage, function in table}


def toolkit_for_example(box, name, description):
    if "example: 9.1" in description:
        return fake_toolkit(box, "old", "9.1")
    if "example: pip" in description:
        # The runtime of another major version must not be what the linker finds by itself.
        box.env["LIBRARY_PATH"] = toolkit("11.8").root / "lib64"
        return pip_toolkit().root
    if "compat = pic" in description:
        box.env["NVCC_SHIM_COMPAT"] = "pic"
    if name == "legacy":
        box.env["NVCC_SHIM_LEGACY"] = "1"
        return newest(13).root
    return (toolkit("12.4") if name in ("architectures", "other-release-option") else usual_toolkit()).root


# These rules depend on the machine, and test_repairs.py sets one up for them.
NEED_A_MACHINE = {"new-glibc", "added-libraries", "foreign-library"}
EXAMPLES = [row for row in table_rows("rules.md") if row[0] not in NEED_A_MACHINE]


@pytest.mark.parametrize("row", EXAMPLES, ids=lambda row: row[0])
def test_the_example_of_each_rule(box, row):
    name, description, before, after = row
    root = box.env["NVCC_SHIM_TOOLKIT"] = toolkit_for_example(box, name, description)
    for path, content in (("args", "-O2"), ("k.h", ""), ("my libs/x", "")):
        box.write(path, content)
    if "cuda-11" in before:
        (box.dir / "cuda-11").symlink_to(toolkit("11.8").root)
    plan = box.explain(*shlex.split(before))
    ours = re.compile(rf"{re.escape(str(root))}(/targets/[\w-]+)?")
    words = [ours.sub("OURS", word).replace(f"{box.prefix}/share/nvcc-shim/legacy", "LEGACY") for word in plan["after"]]
    assert words == shlex.split(after)
    assert [change["rule"] for change in plan["changes"]] == [name]


def test_the_table_of_settings(box):
    box.use(any_toolkit())
    env = {name: None for name in box.env if name.startswith("NVCC_SHIM_")}
    settings = json.loads(box.shim("config", "--json", env=env).stdout)["settings"]
    documented = [(row[0], row[1]) for row in table_rows("settings.md")][: len(settings)]
    assert documented == [(name, setting["value"]) for name, setting in settings.items()]


def test_links_between_pages():
    for page in [REPOSITORY / "README.md", *(REPOSITORY / "docs").glob("*.md")]:
        for path, anchor in re.findall(r"\]\(([\w./-]+)(?:#([\w-]+))?\)", page.read_text()):
            headings = re.findall(r"^#+ (.*)", (page.parent / path).read_text(), flags=re.M)
            anchors = [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
            assert not anchor or anchor in anchors, f"{page.name}: {path}#{anchor}"


@pytest.mark.parametrize("folder", LAYERS)
def test_dependencies_between_folders_point_one_way(folder):
    files = [*(REPOSITORY / "src" / folder).rglob("*.cpp"), *(REPOSITORY / "include/nvcc_shim" / folder).rglob("*.hpp")]
    assert files
    for file in files:
        used = {Path(path).parts[0] for path in re.findall(r'#include "nvcc_shim/(.*)"', file.read_text())}
        assert used <= set(LAYERS[: LAYERS.index(folder) + 1]), file


def test_installing_never_replaces_a_real_nvcc(box):
    real = fake_toolkit(box, "cuda", "9.1") / "bin/nvcc"
    before = real.read_bytes()
    result = box.run(shutil.which("cmake"), "--install", BUILD, "--prefix", real.parents[1], status="fails")
    assert "is not the shim" in " ".join(result.stderr.split()) and real.read_bytes() == before
