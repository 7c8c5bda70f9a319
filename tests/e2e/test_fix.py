"""`fix`: the loop, what it leaves of earlier objects, what it remembers, and how it behaves as a wrapper."""

import os
import pty
import resource
import signal
import subprocess
from pathlib import Path

import pytest
from fixing import KERNEL_FOR_C, LAUNCH, MAIN_IN_C, fix, install, repeat
from harness import any_toolkit, from_testbed, newest, system_program, toolkit, unavailable, usual_toolkit

C_LINK = "app: k.o m.c\n\tgcc m.c k.o -L$(CUDA_HOME)/lib64 -lcudart -o app\nk.o: k.cu\n\tnvcc -c k.cu\n"
CMAKE = "cmake_minimum_required(VERSION 3.18)\n%s\nproject(p CUDA CXX)\nadd_executable(k k.cu %s)\n"


@pytest.fixture
def cuda_13(box):
    return install(box, newest(13))


def test_a_build_that_works_runs_once_and_unchanged(box):
    install(box, any_toolkit())
    report = fix(box, "echo x >> attempts; nvcc -arch=sm_90 -c k.cu")
    assert (report["attempts"], report["steps"], (box.dir / "attempts").read_text()) == (1, [], "x\n")
    assert report["command"].startswith("nvcc-shim run -- sh -c ")


def test_the_projects_own_error_stops_it_at_once(box):
    install(box, any_toolkit())
    box.write("k.cu", "__global__ void k(int* p) { *p = misspelt; }")
    report = fix(box, "nvcc -c k.cu || exit 7", status=7)
    assert (report["attempts"], report["ids"]) == (1, [])
    assert "misspelt" in report["first_error"] and "misspelt" in Path(report["log"]).read_text()


def test_three_faults_in_a_row_and_a_second_call(box, cuda_13):
    box.write("k.cu", KERNEL_FOR_C % "cudaThreadSynchronize();")
    box.write("m.c", MAIN_IN_C)
    box.write("Makefile", C_LINK.replace("nvcc", "/opt/cuda-8.0/bin/nvcc -arch=sm_20"))
    report = fix(box, "make")
    assert (report["mounts"], report["settings"]) == (["/opt/cuda-8.0"], {"legacy": "true"})
    assert report["output"].splitlines()[-1].strip() == report["command"]
    for again in (lambda: repeat(box, report), lambda: fix(box, "make")["attempts"] == 1):
        box.run("rm", "app", "k.o")
        assert again() and (box.dir / "app").exists()
    box.run("rm", "app", "k.o")
    assert fix(box, "make", "--fresh")["attempts"] > 1


@pytest.mark.parametrize("built_by_hand", [False, True])
def test_an_object_of_an_earlier_setting_is_made_again_and_no_other_file_is_touched(box, cuda_13, built_by_hand):
    box.write("k.cu", KERNEL_FOR_C % "")
    box.write("m.c", MAIN_IN_C)
    box.write("Makefile", C_LINK)
    box.run("gcc", "-c", "-xc", "-", "-o", "vendor.o", input="int cuda_vendor;")
    if built_by_hand:
        box.run("make", "k.o")
    before = (box.dir / "vendor.o").stat()
    assert fix(box, "make")["ids"] == ["cxx-runtime"]
    after = (box.dir / "vendor.o").stat()
    assert (after.st_ino, after.st_mtime_ns) == (before.st_ino, before.st_mtime_ns)


def test_an_old_object_that_the_build_does_not_make_again_is_reported_and_clean_removes_it(box, cuda_13):
    box.write("old.cu", "__global__ void old() {}")
    box.write("k.cu", "void f() { cudaThreadSynchronize(); }")
    box.run("nvcc", "-c", "old.cu")
    script = "test -e old.o || nvcc -c old.cu; nvcc -c k.cu"
    assert fix(box, script)["ids"] == ["removed-function", "stale-objects"]
    assert fix(box, script, "--clean", "rm old.o")["ids"] == []


def test_one_toolkit_after_a_switch(box):
    install(box, newest(13), toolkit("12.9"))
    box.write("v.cpp", "#include <cuda_runtime_api.h>\nint main() { return CUDART_VERSION / 1000; }")
    box.write("k.cu", "__global__ void k(int* p) { *p = __shfl_down(*p, 1); }")
    rules = "app: v.o k.o\n\tnvcc v.o k.o -o app\nv.o: v.cpp\n\tg++ -I$(CUDA_HOME)/include -c v.cpp\n"
    box.write("Makefile", rules + "k.o: k.cu\n\tnvcc -arch=sm_80 -c k.cu\n")
    assert "Leave out --toolkit" in fix(box, "make", "--toolkit", "13", status=2)["output"]
    assert fix(box, "make")["ids"] == ["old-shuffles"]
    box.run("./app", status=12)
    assert box.code_in("k.o") == {"sm_80", "sm_90", "compute_61"}


def test_a_download_needs_consent(box, cuda_13):
    box.write("k.cu", "__global__ void k(int* p) { *p = __shfl_down(*p, 1); }")
    output = fix(box, "nvcc -c k.cu || exit 3", status=3)["output"]
    assert "--yes" in output and "12.9" in output
    assert not (box.home / ".local/share/nvcc-shim/store/12.9/toolkit").exists()


def test_an_unknown_error_is_tried_on_the_other_toolkits(box):
    install(box, toolkit("12.0"), toolkit("12.8"))
    box.write("k.cu", "#include <cuda_fp16.h>\n__global__ void k(__half* p) { p[0] = __hmax_nan(p[1], p[2]); }")
    report = fix(box, "nvcc -arch=sm_75 -c k.cu -o k.o")
    assert (report["ids"], report["settings"]) == (["needs-other-toolkit"], {"toolkit": str(toolkit("12.8").root)})


def test_a_build_that_succeeds_with_no_code_for_the_gpu(box, cuda_13):
    for nvcc in ("nvcc", cuda_13.root / "bin/nvcc"):
        script = f"set -x; {nvcc} -gencode arch=compute_80,code=sm_80 -c k.cu"
        assert fix(box, script, "--fresh")["ids"] == ["no-kernel-image"]
        assert box.code_in("k.o") == {"sm_80", "sm_90"}


def test_a_remedy_that_breaks_a_working_build_is_taken_back(box):
    install(box, toolkit("12.9"))
    reduction = "__device__ void sum(volatile int* s, int t) { s[t] += s[t + 2]; s[t] += s[t + 1]; }\n"
    box.write("k.cu", reduction + "__global__ void k() { __nanosleep(1); }")
    report = fix(box, "nvcc -arch=sm_90 -c k.cu")
    assert (report["ids"], report["settings"], report["attempts"]) == (["lock-step-warps"], {}, 3)
    assert box.code_in("k.o") == {"sm_90", "compute_90"}


def test_a_cmake_tree_that_was_configured_with_the_real_nvcc(box):
    install(box, usual_toolkit("13.0"))
    box.write("CMakeLists.txt", CMAKE % ("", "") + "set_target_properties(k PROPERTIES CUDA_ARCHITECTURES 35)\n")
    box.run("cmake", "-B", "build")
    assert fix(box, "cmake --build build")["ids"] == ["bypassed-shim"]
    assert "sm_90" in box.code_in("build/k")


def test_cmake_native_with_no_gpu_and_a_host_file_that_needs_a_feature(box, cuda_13):
    box.env["PATH"] = f"{from_testbed('cmake-3.25')}/bin:{box.env['PATH']}"
    box.write("CMakeLists.txt", CMAKE % ("set(CMAKE_CUDA_ARCHITECTURES native)", "m.cpp"))
    box.write("m.cpp", "float largest() { return FLT_MAX; }")
    report = fix(box, "mkdir build && cd build && cmake -DCMAKE_CXX_COMPILER_LAUNCHER=ccache .. && make")
    assert report["settings"] == {"compat": "cmake-native,include:cfloat"}
    assert box.code_in("build/CMakeFiles/k.dir/k.cu.o") == {"sm_90"}


def test_meson(box):
    install(box, usual_toolkit("13.0"))
    box.write("bin/meson", f'#!/bin/sh\nexec {from_testbed("tools")}/bin/meson "$@"\n', executable=True)
    box.env["PATH"] += f":{box.dir}/bin"
    box.write("meson.build", "project('p', 'cuda')\nexecutable('k', 'k.cu', cuda_args: '-arch=sm_35')\n")
    box.write("k.cu", "int main() { cudaThreadSynchronize(); }")
    assert fix(box, "meson setup build && ninja -C build")["ids"] == ["removed-function"]


def test_the_drivers_stub_serves_the_link_alone(box):
    install(box, toolkit("11.8"))
    if "libcuda.so" in box.run("/sbin/ldconfig", "-p").stdout:
        unavailable("needs a machine with no driver")
    box.write("m.cpp", "#include <cuda.h>\nint main() { return cuInit(0); }")
    assert fix(box, "g++ -I$CUDA_HOME/include m.cpp -lcuda -o m")["ids"] == ["driver-library"]
    assert "stubs" not in box.run("readelf", "-d", "m").stdout


def test_a_killed_compiler_leads_to_fewer_jobs(box):
    install(box, any_toolkit())
    once = '#!/bin/sh\ncase "$*" in *cudafe1.cpp*) [ -e once ] || { touch once; kill -9 $$; };; esac\nexec g++ "$@"\n'
    box.write("cxx", once, executable=True)
    assert "jobs" in fix(box, "nvcc -ccbin $PWD/cxx -c k.cu")["settings"]


def test_jobs_limits_the_calls_that_run_at_once(box):
    box.use(any_toolkit())
    launcher = box.write("launcher", "#!/bin/sh\nmkdir busy || touch clash\nsleep 0.2\nrmdir busy\n", executable=True)
    script = "for i in 1 2 3; do nvcc -c k.cu & done; wait"
    box.shim("run", "--jobs", "1", "--launcher", launcher, "--", "sh", "-c", script)
    assert not (box.dir / "clash").exists()


def test_what_only_a_person_can_do(box):
    install(box, any_toolkit())
    box.write("k.cu", "#include <nosuchlibrary/api.h>")
    assert "apt-file search nosuchlibrary/api.h" in fix(box, "nvcc -c k.cu", status=1)["output"]
    box.write(".gitmodules", '[submodule "x"]\r\n\tpath = nosuchlibrary\r\n')
    assert "git submodule update" in fix(box, "nvcc -c k.cu", status=1)["output"]


def test_a_hard_coded_path_where_namespaces_are_forbidden(box):
    install(box, any_toolkit())
    proot = system_program("proot")
    box.write("k.cu", LAUNCH)
    box.write("bin/bwrap", "#!/bin/sh\necho 'bwrap: No permissions to create new namespace'; exit 1\n", executable=True)
    for name in ("sh", "gcc", "g++", "as", "ld"):
        (box.dir / "bin" / name).symlink_to(system_program(name))
    script = "/opt/cuda-8.0/bin/nvcc -arch=sm_20 -c k.cu"
    box.env["PATH"] = box.dir / "bin"
    assert "install the package proot" in fix(box, script, status=127)["output"]
    (box.dir / "bin/proot").symlink_to(proot)
    assert fix(box, script)["mounts"] == ["/opt/cuda-8.0"]
    assert (box.dir / "k.o").exists()


def test_the_streams_stay_apart(box):
    install(box, any_toolkit())
    result = box.shim("fix", "--", "sh", "-c", "cat; echo other >&2", input="typed")
    assert result.stdout == "typed" and result.stderr.startswith("other\n")


def test_the_build_has_a_terminal_and_ctrl_c_stops_everything(box, cuda_13):
    ours, theirs = pty.openpty()
    mendable = 'k.cu(1): error: identifier "cudaThreadExit" is undefined'
    script = f"test -t 1 && test -t 2 || exit 1; trap 'exit 5' INT; echo x >> attempts; echo '{mendable}'; "
    script += "while :; do sleep 0.05; done"
    command = ["setsid", "--ctty", "env", "--default-signal", box.prefix / "bin/nvcc-shim", "fix", "sh", "-c", script]
    run = subprocess.Popen(command, env=box.environment(), cwd=box.dir, stdin=theirs, stdout=theirs, stderr=theirs)
    os.close(theirs)
    with open(ours, "r+b", buffering=0) as terminal:
        assert terminal.readline() == mendable.encode() + b"\r\n"
        terminal.write(b"\x03")
        assert run.wait(timeout=60) == 5
    assert (box.dir / "attempts").read_text() == "x\n"


def test_it_dies_of_the_signal_that_ended_the_build(box):
    install(box, any_toolkit())
    box.shim("fix", "--", "sh", "-c", "kill -TERM $$", status=-signal.SIGTERM)
    assert list(box.tmp.iterdir()) == []


def test_a_long_log_needs_little_memory_and_only_its_end_is_kept(box):
    install(box, any_toolkit())
    box.shim("fix", "true")

    def cap_memory():
        resource.setrlimit(resource.RLIMIT_AS, (48 << 20, 48 << 20))

    script = "yes 'g++ -c a_rather_long_name_of_a_file.cpp' | head -c 80000000; echo; echo 'a.c:1: error: last'; exit 1"
    command = [box.prefix / "bin/nvcc-shim", "fix", "sh", "-c", script]
    streams = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    result = subprocess.run(command, env=box.environment(), cwd=box.dir, preexec_fn=cap_memory, **streams)
    assert b"error: last" in result.stderr
    logs = list(box.home.glob(".local/state/nvcc-shim/builds/*/log*"))
    assert len(logs) == 2 and sum(log.stat().st_size for log in logs) <= 64 << 20
    for log in logs:
        log.unlink()
