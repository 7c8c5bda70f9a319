"""Views: what they show, how they follow a toolkit and the shim, and the one that `use` makes of the prefix."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from debian_overlay import with_debian_toolkit
from harness import from_testbed, pip_toolkit, system_program, toolkit, usual_toolkit
from sample_builds import PROJECTS, environment_of, toolkit_of_layout

PARTS = [
    "bin/nvcc",
    "bin/ptxas",
    "bin/nvlink",
    "include/cuda_runtime.h",
    "include/crt/host_config.h",
    "lib64/libcudart.so",
    "lib64/libcudart_static.a",
    "nvvm/bin/cicc",
    "nvvm/libdevice/libdevice.10.bc",
    f"targets/{os.uname().machine}-linux/include/cuda_runtime.h",
    f"targets/{os.uname().machine}-linux/lib/libcudadevrt.a",
    "version.txt",
]


def view_of(box, root):
    return Path(environment_of(box, "--toolkit", root)["CUDA_HOME"])


def release_of(box, nvcc, **options):
    return box.run(nvcc, "--version", **options).stdout.split("release ")[1].split(",")[0]


def tree(directory):
    return sorted(str(path.relative_to(directory)) for path in directory.rglob("*"))


@pytest.fixture
def install_toolkit(tmp_path):
    """Copies a real toolkit to one place, over the last one, as a package manager would."""
    place = tmp_path / "cuda"

    def install(source):
        shutil.rmtree(place, ignore_errors=True)
        return shutil.copytree(source, place, symlinks=True)

    yield install
    shutil.rmtree(place, ignore_errors=True)


@pytest.mark.parametrize("layout", ["nvidia", "conda", "pip"])
def test_a_view_has_nvidias_layout(box, layout):
    root, version = toolkit_of_layout(layout)
    view = view_of(box, root)
    assert [part for part in PARTS if not (view / part).exists()] == []
    assert (view / "version.txt").read_text().startswith(f"CUDA Version {version}.")
    assert box.run(view / "bin/nvcc", "--version").stdout == box.run(root / "bin/nvcc", "--version").stdout


def test_a_view_of_debians_toolkit_shows_nothing_else_of_usr(box):
    def in_view(script):
        return with_debian_toolkit(box, box.prefix / "bin/nvcc-shim", "run", "sh", "-c", f"cd $CUDA_HOME; {script}")

    in_view(f"ls -L {' '.join(PARTS)}")
    shown = in_view("ls bin include lib64").stdout.split()
    assert {"gcc", "g++", "sh", "stdio.h", "curses.h", "libc.so", "libz.so.1"}.isdisjoint(shown)


def test_parallel_calls_each_get_a_whole_view(box):
    root = usual_toolkit().root
    command = [box.prefix / "bin/nvcc-shim", "run", "--toolkit", root, "sh", "-c", 'cd "$CUDA_HOME" && ls -L "$@"']
    calls = [
        subprocess.Popen([*command, "sh", *PARTS], env=box.environment(), stdout=subprocess.DEVNULL) for _ in range(24)
    ]
    assert [call.wait() for call in calls] == [0] * len(calls)
    view = view_of(box, root)
    assert list(view.parent.iterdir()) == [view]


def test_a_view_follows_its_toolkit_through_upgrade_and_removal(box, install_toolkit):
    root = install_toolkit(from_testbed("cuda-12.4"))
    view = view_of(box, root)

    install_toolkit(from_testbed("cuda-12.6"))
    command = [view / "bin/nvcc", "--version"]
    calls = [subprocess.Popen(command, env=box.environment(), stdout=subprocess.PIPE, text=True) for _ in range(8)]
    assert all("release 12.6" in call.communicate()[0] for call in calls)
    assert "12.6" in (view / "version.txt").read_text()
    assert [path for path in view.rglob("*") if not path.exists()] == []
    assert view_of(box, root) == view

    shutil.rmtree(root)
    other = {"CUDA_HOME": toolkit("12.4").root}
    assert f"'{root}/bin/nvcc', is gone" in box.run(*command, env=other, status=1).stderr


def test_a_view_gains_a_library_that_is_installed_later(box, install_toolkit):
    root = install_toolkit(toolkit_of_layout("pip")[0])
    view = view_of(box, root)
    (root / "lib/libcublas.so.13").touch()
    box.run(view / "bin/nvcc", "--version")
    assert (view / "lib64/libcublas.so").resolve() == root / "lib/libcublas.so.13"


def test_a_view_beats_the_environment_and_refuses_another_toolkit(box):
    nvcc, other = view_of(box, toolkit("12.4").root) / "bin/nvcc", toolkit("11.8").root
    assert release_of(box, nvcc, env={"CUDA_HOME": other, "PATH": f"{other}/bin"}) == "12.4"
    assert "tied to CUDA 12.4" in box.run(nvcc, "--version", env={"NVCC_SHIM_TOOLKIT": other}, status=1).stderr


def test_a_newer_shim_replaces_the_copy_in_a_view(own_box):
    copy = view_of(own_box, usual_toolkit().root) / "bin/nvcc"
    installed = own_box.prefix / "bin/nvcc"
    with installed.open("ab") as program:
        program.write(b"the next release")
    assert release_of(own_box, copy) == usual_toolkit().version
    assert copy.read_bytes() == installed.read_bytes()


def test_a_view_stored_in_format_1_opens(box):
    view = box.dir / "view"
    marker = (PROJECTS / "stored_view/marker-format-1").read_text()
    shim = box.prefix / "bin/nvcc"
    box.write("view/.nvcc-shim-view", marker.replace("@NVCC@", str(usual_toolkit().nvcc)).replace("@SHIM@", str(shim)))
    box.write("view/bin/nvcc", shim.read_bytes(), executable=True)
    assert release_of(box, view / "bin/nvcc") == usual_toolkit().version
    assert [part for part in PARTS if not (view / part).exists()] == []


def test_use_switches_the_prefix_between_layouts_and_clears_it(own_box):
    prefix, before = own_box.prefix, tree(own_box.prefix)
    for layout in ("conda", "nvidia", "pip"):
        root, version = toolkit_of_layout(layout)
        assert f"now shows CUDA {version}" in own_box.shim("use", root).stdout
        assert release_of(own_box, prefix / "nvcc") == version
        assert [part for part in PARTS if not (prefix / part).resolve().is_relative_to(root)] == [PARTS[0], PARTS[-1]]
    own_box.shim("use", "--clear")
    assert tree(prefix) == before


def test_use_says_when_a_variable_beats_the_default(own_box):
    result = own_box.shim("use", toolkit("12.4").root, env={"CUDA_HOME": toolkit("11.8").root})
    assert "CUDA_HOME selects CUDA 11.8" in result.stderr


def test_use_refuses_a_shared_prefix(own_box):
    (own_box.prefix / "bin/other-program").touch()
    before = tree(own_box.prefix)
    assert "shared with other software" in own_box.shim("use", usual_toolkit().root, status=1).stderr
    assert tree(own_box.prefix) == before


def test_use_leaves_links_that_it_did_not_make(own_box):
    own_box.shim("use", usual_toolkit().root)
    link = own_box.prefix / "bin/g++"
    link.symlink_to("/usr/bin/g++")
    own_box.shim("use", pip_toolkit().root)
    own_box.shim("use", "--clear")
    assert link.is_symlink()


def test_toolkits_lists_each_layout_and_never_a_view(box):
    roots = {layout: toolkit_of_layout(layout)[0] for layout in ("nvidia", "conda", "pip")}
    view = view_of(box, roots["conda"])
    search = ":".join(map(str, [*roots.values(), view, "/usr"]))
    command = [box.prefix / "bin/nvcc-shim", "toolkits", "--search", search]
    listed = json.loads(with_debian_toolkit(box, *command, "--json").stdout)["toolkits"]
    assert sorted((entry["layout"], Path(entry["root"])) for entry in listed) == sorted(
        [*roots.items(), ("debian", Path("/usr"))]
    )
    assert "* chosen: the first nvcc on PATH" in with_debian_toolkit(box, *command).stdout


def test_use_keeps_files_of_the_user_and_can_be_used_again(own_box):
    prefix = own_box.prefix
    own_box.shim("use", usual_toolkit().root)
    (prefix / "lib64/libcudart.so").unlink()
    (prefix / "lib64/libcudart.so").write_text("mine")
    assert "lib64/libcudart.so', so it stays" in own_box.shim("use", pip_toolkit().root).stderr
    own_box.shim("use", "--clear")
    assert (prefix / "lib64/libcudart.so").read_text() == "mine"
    own_box.shim("use", usual_toolkit().root)


def test_use_and_clear_at_once_leave_a_prefix_that_can_be_used(own_box):
    before, shim, root = tree(own_box.prefix), own_box.prefix / "bin/nvcc-shim", usual_toolkit().root
    own_box.shim("use", root)
    calls = [subprocess.Popen([shim, "use", what], env=own_box.environment()) for what in [root, "--clear"] * 6]
    assert [call.wait() for call in calls] == [0] * len(calls)
    own_box.shim("use", "--clear")
    assert tree(own_box.prefix) == before


def test_a_refresh_keeps_files_and_links_of_the_user(own_box):
    view = view_of(own_box, usual_toolkit().root)
    for name in ("ptxas", "nvlink"):
        (view / "bin" / name).unlink()
    (view / "bin/ptxas").write_text("mine")
    (view / "bin/nvlink").symlink_to("/bin/true")
    os.utime(own_box.prefix / "bin/nvcc", (0, 0))
    own_box.run(view / "bin/nvcc", "--version")
    view_of(own_box, usual_toolkit().root)
    assert ((view / "bin/ptxas").read_text(), (view / "bin/nvlink").readlink()) == ("mine", Path("/bin/true"))


@pytest.mark.parametrize("part", ["include", "bin/nvcc", "version.txt", ".nvcc-shim-view", ".nvcc-shim-links"])
def test_a_damaged_view_is_mended(box, part):
    root = usual_toolkit().root
    view = view_of(box, root)
    if (view / part).is_symlink():
        (view / part).unlink()
    else:
        (view / part).write_text("")
    assert view_of(box, root) == view
    assert (view / part).stat().st_size > 0
    assert release_of(box, view / "bin/nvcc") == usual_toolkit().version


def test_a_half_written_shim_is_not_copied_into_a_view(own_box):
    copy = view_of(own_box, usual_toolkit().root) / "bin/nvcc"
    whole = copy.read_bytes()
    (own_box.prefix / "bin/nvcc").write_bytes(whole[: len(whole) // 2])
    assert release_of(own_box, copy) == usual_toolkit().version
    assert copy.read_bytes() == whole


def test_a_whole_view_serves_on_a_read_only_home(own_box):
    own_box.use(usual_toolkit())
    own_box.shim("run", "true")
    os.utime(own_box.prefix / "bin/nvcc", (0, 0))
    read_only = [system_program("bwrap"), "--dev-bind", "/", "/", "--ro-bind", own_box.home, own_box.home]
    assert (
        f"release {usual_toolkit()}"
        in own_box.run(*read_only, own_box.prefix / "bin/nvcc-shim", "run", "nvcc", "-V").stdout
    )


def test_containers_that_share_a_home_have_a_view_for_each_release(box):
    place = box.dir / "cuda"
    place.mkdir()

    def view_in_container(version):
        container = [system_program("bwrap"), "--dev-bind", "/", "/", "--ro-bind", toolkit(version).root, place]
        listing = box.run(*container, box.prefix / "bin/nvcc-shim", "env", "--json", "--toolkit", place).stdout
        return Path(json.loads(listing)["CUDA_HOME"])

    views = {version: view_in_container(version) for version in ("12.4", "12.6", "13.2")}
    for version, view in views.items():
        assert view_in_container(version) == view
        assert version in (view / "version.txt").read_text()
    assert len(set(views.values())) == len(views)


def test_a_view_takes_only_the_toolkits_files_from_a_shared_root(box):
    """Fedora's packages put nvcc and its profile in /usr/bin."""
    real, root = toolkit_of_layout("pip")[0], box.dir / "usr"
    for name in ("bin/pip", "bin/ptxas", "include/stdio.h", "include/cuda.h", "lib64/libz.so.1", "lib64/libcudart.so"):
        box.write(f"usr/{name}", "")
    for name in ("nvcc", "nvcc.profile"):
        shutil.copy(real / "bin" / name, root / "bin")
    view = view_of(box, root)
    shown = {path.name for directory in ("bin", "include", "lib64") for path in (view / directory).iterdir()}
    assert shown == {"nvcc", "nvcc-shim", "ptxas", "cuda.h", "libcudart.so"}


def test_a_colon_in_the_data_directory_is_refused(box):
    box.use(usual_toolkit())
    assert "colon" in box.shim("run", "true", env={"XDG_DATA_HOME": box.dir / "a:b"}, status=1).stderr
