"""Which toolkit a call gets."""

import json
import shutil

import pytest
from fakes import fake_gpu
from harness import any_toolkit, from_testbed, toolkit


def search(box, *versions):
    box.env["NVCC_SHIM_SEARCH"] = ":".join(str(toolkit(version).root) for version in versions)


def put_on_path(box, *directories):
    box.env["PATH"] = ":".join([*map(str, directories), box.env["PATH"]])


def chosen_version(box, **options):
    return box.nvcc("--version", **options).stdout.split("release ")[1].split(",")[0]


def test_each_way_to_choose_beats_the_later_ones(own_box):
    box = own_box
    search(box, "11.8", "12.0", "12.4", "12.6", "12.8", "13.2")
    assert chosen_version(box) == "13.2"
    put_on_path(box, toolkit("11.8").root / "bin")
    assert chosen_version(box) == "11.8"
    box.shim("use", "12.0")
    assert chosen_version(box) == "12.0"
    box.env |= {"CUDA_HOME": box.dir, "CUDA_PATH": toolkit("12.4").root}
    assert chosen_version(box) == "12.4"
    (box.home / ".config/nvcc-shim").mkdir(parents=True)
    (box.home / ".config/nvcc-shim/config").write_text("toolkit = 12.6\n")
    assert chosen_version(box) == "12.6"
    for setting, version in (("12", "12.8"), ("cuda-12.0", "12.0"), (toolkit("11.8").nvcc, "11.8")):
        assert chosen_version(box, env={"NVCC_SHIM_TOOLKIT": setting}) == version


def test_a_suitable_toolkit_of_the_same_major_version_displaces_the_one_on_path(box):
    search(box, "12.9", "13.2")
    put_on_path(box, toolkit("12.4").root / "bin")
    fake_gpu(box, "12.0", "13.2")
    assert box.nvcc("--version").output == box.run(toolkit("12.9").nvcc, "--version").output
    result = box.nvcc("--compiler-options", "'-fPIC'", "-gencode=arch=compute_120,code=sm_120", "-c", "k.cu")
    assert result.output == "" and box.code_in("k.o") == {"sm_120"}


def test_across_a_major_version_the_warning_names_the_suitable_toolkit(box):
    search(box, "13.2")
    put_on_path(box, toolkit("12.4").root / "bin")
    fake_gpu(box, "12.0", "13.2")
    assert chosen_version(box) == "12.4"
    assert f"NVCC_SHIM_TOOLKIT={toolkit('13.2').root}" in box.nvcc("-arch=sm_120", "--dryrun", "-c", "k.cu").stderr
    assert "release 13.2" in box.shim("run", "--", "nvcc", "--version").stdout


@pytest.mark.parametrize(("gpu", "driver", "version"), [("6.1", "13.2", "12.9"), ("8.6", "12.4", "12.4")])
def test_the_newest_toolkit_that_suits_the_gpu_and_driver(box, gpu, driver, version):
    search(box, "11.8", "12.4", "12.9", "13.2")
    fake_gpu(box, gpu, driver)
    assert chosen_version(box) == version


def test_the_shim_its_copies_and_scripts_that_call_it_are_passed_over(box):
    box.write("script/nvcc", f'#!/bin/sh\nexec {box.prefix}/nvcc "$@"\n', executable=True)
    (box.dir / "copy").mkdir()
    shutil.copy(box.prefix / "bin/nvcc", box.dir / "copy")
    put_on_path(box, box.dir / "script", box.dir / "copy", box.prefix / "bin", any_toolkit().nvcc.parent)
    assert box.explain("--version")["command"][0] == str(any_toolkit().nvcc)


def test_symlinks_are_seen_through_and_wrapper_scripts_keep_their_flags(box):
    real = toolkit("12.4")
    (box.dir / "link").mkdir()
    (box.dir / "link/nvcc").symlink_to(real.nvcc)
    box.write("site/nvcc", f'#!/bin/sh\nexec {real.nvcc} -DSITE "$@"\n', executable=True)
    for directory in ("link", "site"):
        put_on_path(box, box.dir / directory)
        assert box.explain("--version")["toolkit"]["root"] == str(real.root)
        steps = box.nvcc("-arch=sm_35", "--dryrun", "-c", "k.cu").stderr
        assert "INCLUDES=" in steps and ("SITE" in steps) == (directory == "site")


def test_conda_and_pip_toolkits_are_found_where_people_have_them(box):
    packages = box.dir / "venv/lib/python3.12/site-packages"
    packages.mkdir(parents=True)
    (packages / "nvidia").symlink_to(from_testbed("pip-13.0") / "nvidia")
    (box.home / "miniforge3/envs").mkdir(parents=True)
    (box.home / "miniforge3/envs/old").symlink_to(toolkit("12.0").root)
    env = {"NVCC_SHIM_SEARCH": None, "VIRTUAL_ENV": box.dir / "venv", "CONDA_PREFIX": toolkit("12.4").root}
    listed = json.loads(box.shim("toolkits", "--json", env=env).stdout)["toolkits"]
    found = {(entry["version"], entry["layout"]) for entry in listed}
    assert found >= {("13.0", "pip"), ("12.0", "conda"), ("12.4", "conda")}


def test_pips_toolkit_is_found_behind_pyenv(box):
    box.write("pyenv/shims/python3", "#!/bin/sh\n", executable=True)
    packages = box.dir / "pyenv/versions/3.12.4/lib/python3.12/site-packages"
    packages.mkdir(parents=True)
    (packages / "nvidia").symlink_to(from_testbed("pip-13.0") / "nvidia")
    put_on_path(box, box.dir / "pyenv/shims")
    listed = json.loads(box.shim("toolkits", "--json", env={"NVCC_SHIM_SEARCH": None}).stdout)["toolkits"]
    assert ("13.0", "pip") in {(entry["version"], entry["layout"]) for entry in listed}


def test_of_two_toolkits_of_one_release_the_one_with_libraries_wins(box):
    complete = from_testbed("libraries-13.0")
    box.env["NVCC_SHIM_SEARCH"] = f"{from_testbed('cuda-13.0')}:{complete}"
    assert box.explain("--version")["toolkit"]["root"] == str(complete)


def test_no_toolkit_and_an_unknown_version_give_one_clear_error(box):
    assert "no CUDA toolkit was found" in box.nvcc("--version", status=1).stderr
    box.env["NVCC_SHIM_SEARCH"] = any_toolkit().root
    error = box.nvcc("--version", env={"NVCC_SHIM_TOOLKIT": "7.5"}, status=1).stderr
    assert error.count("nvcc-shim: ") == 1
    assert all(part in error for part in ("nvcc-shim: error:", "'7.5'", "NVCC_SHIM_TOOLKIT", str(any_toolkit().root)))
