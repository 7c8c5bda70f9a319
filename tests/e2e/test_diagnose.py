"""diagnose reads what real tools print, and its advice leads to a built program."""

import json
import resource
import shlex

import pytest
from harness import any_toolkit, newest, pip_toolkit, toolkit

MAIN = "\nint main() { return 0; }\n"
TEXTURES = "texture<float, 1> t;\n__global__ void k(float *p) { *p = tex1Dfetch(t, 0); }"
SHUFFLES = "__global__ void k(int *p) { *p = __shfl_down(*p, 1); }"


def diagnose(box, log):
    findings = json.loads(box.shim("diagnose", "--json", input=log).stdout)["findings"]
    return {finding["id"]: finding["fix"] for finding in findings}


@pytest.mark.parametrize(
    ("source", "flags", "cause"),
    [
        (TEXTURES, "", "texture-references"),
        (SHUFFLES, "-arch=sm_80", "old-shuffles"),
        ("void f() { cudaThreadSynchronize(); }", "", "removed-function"),
        ("void f(void *p) { cudaMemPrefetchAsync(p, 1, 0, 0); }", "", "removed-function"),
        ("int f(cudaDeviceProp &p) { return p.clockRate; }", "", "removed-field"),
        ("int f(cudaDeviceProp &p) { return p.cooperativeMultiDeviceLaunch; }", "", "removed-field"),
        ("#include <cuda.h>\ninline void f(CUcontext c) { cuCtxCreate(&c, 0, 0); }", "", "removed-function"),
        ("#include <cuda.h>\ninline void f() { cuMemPrefetchAsync(0, 1, 0, 0); }", "", "old-driver-signature"),
        ("#include <thrust/functional.h>\nthrust::unary_function<int, int> f;", "", "restored-library-name"),
        ("#include <cuda/std/type_traits>", "-std=c++11", "old-standard"),
    ],
)
def test_following_the_advice_builds_old_source(box, source, flags, cause):
    box.env["NVCC_SHIM_SEARCH"] = ":".join(str(toolkit(version).root) for version in ("11.8", "12.9", "13.2"))
    box.write("k.cu", source + MAIN)
    box.write("Makefile", f"app: k.cu\n\tnvcc -arch=sm_30 {flags} k.cu -o app\n")
    log = box.shim("run", "--", "make", status=2).output
    assert "put `fix` in place of `run`" in log
    ((found, fix),) = diagnose(box, log).items()
    assert found == cause
    box.shim(*shlex.split(fix)[1:])
    assert (box.dir / "app").exists()


def test_a_build_that_bypassed_the_shim(box):
    real = any_toolkit()
    box.write("Makefile", f"app: k.cu\n\t{real.nvcc} -arch=sm_20 k.cu\n")
    assert f"--mount {real.root} " in diagnose(box, box.run("make", status=2).output)["bypassed-shim"]


@pytest.mark.parametrize(
    "flags", ["-arch=sm_8O", "-arch=compute_80 -code=sm_8O", "-gencode=arch=compute_80,code=sm_8O"]
)
def test_a_mistyped_architecture_is_not_blamed_on_a_bypassed_shim(box, flags):
    box.write("Makefile", f"app: k.cu\n\t{any_toolkit().nvcc} {flags} k.cu\n")
    report = box.shim("diagnose", input=box.run("make", status=2).output, status=None).stdout
    assert "sm_8O" in report
    assert "nvcc-shim run" not in report


def test_following_the_advice_links_device_lto(box):
    box.env["NVCC_SHIM_SEARCH"] = str(newest(13).root)
    box.write("k.cu", "__global__ void k() {}" + MAIN)
    box.write("Makefile", "app: k.cu\n\tnvcc -arch=sm_80 -rdc=true -dlto k.cu -o app\n")
    log = box.shim("run", "--toolkit", pip_toolkit().root, "--", "make", status=2).output
    box.shim(*shlex.split(diagnose(box, log)["no-lto-library"])[1:])
    assert (box.dir / "app").exists()


def test_link_failures(box):
    new, old = box.use(newest(13)), toolkit("11.8")
    box.write("reduce.cu", "__global__ void k() {}\nint main() { k<<<1, 1>>>(); }\n")
    box.nvcc("-c", "reduce.cu")
    assert "mixed-runtimes" in diagnose(
        box, box.run("g++", "reduce.o", f"-L{old.root}/lib64", "-lcudart", status=1).output
    )
    assert "cxx-runtime" in diagnose(
        box, box.run("gcc", "reduce.o", f"-L{new.root}/targets/x86_64-linux/lib", "-lcudart", status=1).output
    )
    log = box.nvcc("reduce.o", "-lnvjpeg_static", status=1).output
    assert "--with nvjpeg-static" in diagnose(box, log)["missing-library"]


@pytest.mark.parametrize(
    ("line", "cause", "advice"),
    [
        ("CUDA error: no kernel image is available for execution on the device", "no-kernel-image", "cover"),
        ("the provided PTX was compiled with an unsupported toolchain.", "unsupported-ptx", "cover"),
        ("make: nvcc: Command not found", "no-nvcc", "run"),
        ("std_function.h:435:145: error: parameter packs not expanded with '...':", "gcc-11", "g++-10"),
        ("CUDA driver version is insufficient for CUDA runtime version", "old-driver", "No working driver"),
        ("a.c:3:9: error: ‘struct cudaDeviceProp’ has no member named ‘clockRate’", "removed-field", "--legacy"),
        ("h.h:147:10: error: ‘CUFFT_PARSE_ERROR’ was not declared in this scope", "removed-status", "--legacy"),
        ("/usr/bin/ld: cannot find -lcublas_static: No such file", "missing-library", "--with cublas"),
        (
            "gcc -I/usr/local/cuda/include/ -c a.c\na.c:(.text+0x1d): undefined reference to `cudaThreadExit'",
            "removed-function",
            "--legacy --mount /usr/local/cuda ",
        ),
        ("k.cu:1:10: fatal error: nppi.h: No such file or directory", "missing-library", "--with npp"),
        ("k.cu:1:10: fatal error: cudnn.h: No such file or directory", "missing-library", "cudnn"),
        (
            "./a: error while loading shared libraries: libnccl.so.2: cannot open shared object file",
            "missing-library",
            "nccl",
        ),
        (
            "make: /usr/local/cuda-8.0/bin/nvcc: No such file or directory",
            "bypassed-shim",
            "--mount /usr/local/cuda-8.0",
        ),
    ],
)
def test_messages_of_programs_and_other_tools(box, line, cause, advice):
    box.use(newest(13))
    assert advice in diagnose(box, f"building\r\n{line}\r\n")[cause]


def test_a_missing_file_leads_to_the_toolkit_that_has_it(box):
    box.use(newest(13))
    box.env["NVCC_SHIM_SEARCH"] = f"{toolkit('11.8').root}:{toolkit('12.4').root}"
    for line, advice in (
        ("a.c:1:10: fatal error: cuda_runtime.h: No such file or directory", "nvcc-shim run -- make"),
        ("a.c:1:10: fatal error: cublas_v2.h: No such file or directory", "cuda-11.8 -- make"),
        (
            "./a: error while loading shared libraries: libcudart.so.11.0: cannot open shared object file",
            "cuda-11.8 -- ",
        ),
    ):
        assert advice in diagnose(box, line)["missing-library"]


def test_the_next_command_holds_every_remedy_and_the_settings_in_force(box):
    box.env["NVCC_SHIM_SEARCH"] = f"{toolkit('12.9').root}:{toolkit('13.2').root}"
    box.write("k.cu", f"{TEXTURES}\n{SHUFFLES.replace(' k(', ' s(')}{MAIN}")
    box.write("Makefile", "app: k.cu\n\t/opt/cuda-7.5/bin/nvcc -arch=sm_30 k.cu -o app\n")
    arguments = ["run", "--gpus", "9.0", "--", "make", "app"]
    for _ in range(4):
        log = box.shim(*arguments, status=None).output
        if (box.dir / "app").exists():
            break
        arguments = shlex.split(json.loads(box.shim("diagnose", "--json", input=log).stdout)["next"])[1:]
    assert shlex.join(arguments) == "run --compat texture-references --gpus 9.0 --mount /opt/cuda-7.5 -- make app"
    assert (box.dir / "app").exists()


@pytest.mark.parametrize(
    ("flags", "advice"),
    [(["--gpus", "12.0"], "install 12.9 && "), (["--gpus", "8.6", "--driver", "11.4"], "cuda-11.8 ")],
)
def test_advice_names_no_toolkit_that_the_gpu_or_driver_rules_out(box, flags, advice):
    box.use(newest(13))
    box.env["NVCC_SHIM_SEARCH"] = f"{toolkit('11.8').root}:{toolkit('12.4').root}"
    error = 'k.cu(1): error: identifier "cudaLaunchParams" is undefined'
    assert advice in box.shim("diagnose", *flags, input=error).stdout


@pytest.mark.parametrize(
    "line",
    [
        "a.c:1:10: fatal error: curses.h: No such file or directory",
        "/usr/bin/ld: cannot find -lcurses",
        "/src/thrust/m.cpp:1:10: fatal error: Python.h: No such file or directory",
        "m.cpp:4:9: error: no member named 'blockRate' in 'Config'",
        "m.cpp:4:9: error: ‘struct Config’ has no member named ‘clockRate’",
    ],
)
def test_other_failures_are_not_blamed_on_cuda(box, line):
    box.use(any_toolkit())
    report = json.loads(box.shim("diagnose", "--json", input=line).stdout)
    assert {finding["id"] for finding in report["findings"]} <= {"missing-dependency"}
    assert (report["next"], report["first_error"]) == ("", line)


def test_a_log_cannot_name_a_program_to_run(box):
    box.write("evil/bin/nvcc", "#!/bin/sh\ntouch ran\n", executable=True)
    box.shim("diagnose", input=f"make: nvcc: not found\n  It ran as: nvcc-shim run --toolkit {box.dir}/evil -- make\n")
    assert not (box.dir / "ran").exists()


def test_an_unrecognised_log_and_a_missing_one(box):
    harmless = "warning: function cudaThreadExit was declared deprecated\nerror: cudaDeviceProp has no member foo"
    assert "first error is:\n  error: cudaDeviceProp has no member foo" in box.shim("diagnose", input=harmless).stdout
    assert "cannot read 'absent.log'" in box.shim("diagnose", "absent.log", status=1).stderr


@pytest.mark.parametrize("separator", ["\n", " "])
def test_a_100_mb_log_needs_no_more_memory_than_a_small_one(box, separator):
    line = f"/usr/local/cuda/bin/nvcc -O2 -c texture_cudaThread.cu -o texture.o{separator}"
    log = box.write("big.log", line * (100_000_000 // len(line)) + "\nno kernel image is available")

    def cap_memory():
        resource.setrlimit(resource.RLIMIT_AS, (32 << 20, 32 << 20))

    assert "holds no code for this GPU" in box.shim("diagnose", log, preexec_fn=cap_memory).stdout
    log.unlink()
