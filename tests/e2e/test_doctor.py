import json

import pytest
from fakes import fake_gpu
from harness import any_toolkit, toolkit


def examine(box, status, **options):
    report = json.loads(box.shim("doctor", "--json", status=status, **options).stdout)
    assert all(finding["fix"] for finding in report["findings"])
    return report, {finding["id"]: finding for finding in report["findings"]}


def with_fast_failure(box):
    """The findings about the machine do not need the four programs built each time."""
    box.env["NVCC_APPEND_FLAGS"] = "--no-such-option"


def test_a_sound_machine_builds_every_program(box):
    box.use(any_toolkit())
    report, _ = examine(box, 0)
    assert [(program["built"], program["ran"]) for program in report["programs"]] == [(True, None)] * 4
    assert any(compiler["supported"] for compiler in report["host_compilers"])
    assert not list(box.tmp.iterdir())


def test_no_toolkit(box):
    report = box.shim("doctor", status=1).stdout
    assert "No CUDA toolkit was found" in report and "help: nvcc-shim install 13.0 && " in report


def test_shadowing_and_a_cuda_home_that_disagrees(box):
    with_fast_failure(box)
    box.env |= {"NVCC_SHIM_SEARCH": toolkit("12.9").root, "CUDA_HOME": toolkit("12.4").root, "CUDA_PATH": box.dir}
    box.env["PATH"] += f":{toolkit('12.0').root}/bin"
    report, findings = examine(box, 1)
    assert [entry["reason"] for entry in report["toolkits"] if entry["chosen"]] == ["CUDA_HOME"]
    assert {"root-variable-bypasses", "root-variable-disagrees", "root-variable-empty"} <= set(findings)
    mended = box.run("sh", "-c", findings["shadowed-toolkit"]["fix"] + "; nvcc --version", env=with_shim_on_path(box))
    assert "release 12.9" in mended.stdout


def with_shim_on_path(box):
    return {"PATH": f"{box.env['PATH']}:{box.prefix}/bin", "NVCC_APPEND_FLAGS": None}


@pytest.mark.parametrize(
    ("version", "gpu", "driver", "finding", "severity", "remedy"),
    [
        ("13.2", "6.1", "13.2", "toolkit-too-new", "error", "cuda-12.9"),
        ("12.4", "12.0", "12.9", "toolkit-too-old", "warning", "cuda-12.9"),
        ("13.2", "8.6", "12.9", "toolkit-beyond-driver", "error", "cuda-12.9"),
        ("13.2", "8.6", "13.0", "ptx-beyond-driver", "warning", "--arch-mode cover"),
        ("13.2", "3.5", "11.4", "toolkit-too-new", "error", "Install CUDA 11.4"),
    ],
)
def test_toolkit_against_gpu_and_driver(box, version, gpu, driver, finding, severity, remedy):
    with_fast_failure(box)
    box.use(toolkit(version))
    box.env["NVCC_SHIM_SEARCH"] = toolkit("12.9").root
    fake_gpu(box, gpu, driver)
    found = examine(box, 1)[1][finding]
    assert found["severity"] == severity and remedy in found["fix"]


def test_headers_that_clash_with_a_new_glibc(box):
    box.use(toolkit("12.4"))
    # What glibc 2.41 added to <math.h>.
    box.write("glibc/math.h", '#include_next <math.h>\nextern "C" double cospi(double) noexcept(true);\n')
    box.env |= {"NVCC_APPEND_FLAGS": f"-include {box.dir}/glibc/math.h", "NVCC_SHIM_SEARCH": toolkit("13.2").root}
    assert str(toolkit("13.2").root) in examine(box, 1)[1]["new-glibc"]["fix"]
