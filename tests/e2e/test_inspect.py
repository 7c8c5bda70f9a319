"""`inspect`: whether what is built already would run."""

import json
import zipfile

import pytest
from harness import toolkit

LIBRARY = "__global__ void k() {}\nvoid go() { k<<<1, 1>>>(); }\n"


@pytest.fixture
def package(box):
    """Three libraries, and then a machine with GPU 9.0 and no toolkit."""
    chosen = toolkit("13.0")
    box.write("k.cu", LIBRARY)
    (box.dir / "pkg").mkdir()
    codes = {"good": "compute_90,code=sm_90", "ptx": "compute_80,code=compute_80", "old": "compute_75,code=sm_75"}
    for name, code in codes.items():
        box.run(chosen.nvcc, "-shared", "-Xcompiler=-fPIC", f"-gencode=arch={code}", "k.cu", "-o", f"pkg/lib{name}.so")
    box.env |= {"NVCC_SHIM_GPUS": "9.0", "NVCC_SHIM_DRIVER": "13.0"}


def faulty(box, *arguments, status=1):
    report = json.loads(box.shim("inspect", "--json", *arguments, status=status).stdout)
    assert report["ok"] == (status == 0)
    return {file["path"].rsplit("/", 1)[-1]: " ".join(file["faults"]) for file in report["files"] if file["faults"]}


def test_it_names_the_file_at_fault(box, package):
    assert faulty(box, "pkg/libgood.so", "pkg/libptx.so", status=0) == {}
    with zipfile.ZipFile(box.dir / "p.whl", "w", zipfile.ZIP_DEFLATED) as wheel:
        for library in (box.dir / "pkg").iterdir():
            wheel.write(library, f"pkg/{library.name}")
    box.write("m.cpp", "void go();\nint main() { go(); }")
    box.run("g++", "m.cpp", "-Lpkg", "-lold", "-Wl,-rpath,$ORIGIN/pkg", "-o", "app")
    for path in ("pkg/libold.so", "pkg", "p.whl", "app"):
        assert faulty(box, path) == {"libold.so": "has no code for GPU 9.0"}, path

    assert "driver for CUDA 13" in faulty(box, "--driver", "12.4", "pkg/libgood.so")["libgood.so"]
    assert "Through PTX" in box.shim("inspect", "pkg/libptx.so").stdout
    (box.dir / "pkg").rename(box.dir / "moved")
    assert "libold.so" in faulty(box, "app")["app"]

    for command in (["diagnose", "app"], ["diagnose", "p.whl"], ["explain", "--", "moved/libold.so"]):
        assert "nvcc-shim inspect" in box.shim(*command, status=1).stderr
    (box.dir / "cut.whl").write_bytes((box.dir / "p.whl").read_bytes()[:-100])
    for path, cause in (("cut.whl", "damaged"), ("k.cu", "is not a program"), ("none", "No such file")):
        assert cause in box.shim("inspect", path, status=1).stderr
