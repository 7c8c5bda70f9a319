"""`fix`: the loop, what it leaves of earlier objects, what it remembers, and how it behaves as a wrapper."""

import os
import pty
import resource
import shlex
import signal
import subprocess
from pathlib import Path

import pytest
from fixing import KERNEL_FOR_C, LAUNCH, MAIN_IN_C, fix, install, repeat
from harness import any_toolkit, from_testbed, newest, system_program, toolkit, unavailable, usual_toolkit

C_LINK = "app: k.o m.c\n\tgcc m.c k.o -L$(CUDA_HOME)/lib64 -lcudart -o app\nk.o: k.cu\n\tnvcc -c k.cu\n"
NEEDS_CUDA_12 = "void* launch = (void*)cudaLaunchCooperativeKernelMultiDevice;\n"
CMAKE = "cmake_minimum_required(VERSION 3.18)\n%s\nproject(p CUDA CXX)\nadd_executable(k k.cu %s)\n"


@pytest.fixture
def cuda_13(box):
    return install(box, newest(13))


def test_a_build_that_works_runs_once_and_unchanged(box):
    install(box, any_toolkit())
    report = fix(box, "echo x >> attempts; nvcc -arch=sm_90 -c k.cu")
    assert (report["attempts"], report["steps"], (box.dir / "attempts").read_text()) == (1, [], "x\n")
    assert report["command"].startswith(f"nvcc-shim run --toolkit {any_toolkit()} -- sh -c ")
    assert (report["ok"], report["verdict"]) == (True, "succeeded")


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
    assert (report["mounts"], report["settings"]["legacy"]) == (["/opt/cuda-8.0"], "true")
    assert report["attempts"] == 2
    assert report["output"].splitlines()[-1].strip() == report["command"]
    for again in (lambda: repeat(box, report), lambda: fix(box, "make")["attempts"] == 1):
        box.run("rm", "app", "k.o")
        assert again() and (box.dir / "app").exists()
    box.run("rm", "app", "k.o")
    assert fix(box, "make", "--fresh")["attempts"] > 1


def test_faults_are_mended_inside_the_calls_of_one_attempt(box, cuda_13):
    box.write("a.cu", "__global__ void a(float* p) { *p = FLT_MAX; }")
    box.write("k.cu", KERNEL_FOR_C % "")
    box.write("m.cpp", "#include <cuda_runtime.h>\nint speed(cudaDeviceProp p) { return p.clockRate; }")
    box.write("m.c", MAIN_IN_C)
    rules = f"all: a.o m.o app\nm.o: m.cpp\n\t/usr/bin/g++ -I{cuda_13.root}/targets/x86_64-linux/include -c m.cpp\n"
    box.write("Makefile", rules + "a.o: a.cu\n\tnvcc -c a.cu\n" + C_LINK)
    report = fix(box, "make -j2 >log 2>&1", env={"LC_ALL": "C.UTF-8", "LANGUAGE": "fr"})
    assert report["attempts"] == 1 and {"missing-include", "removed-field"} <= set(report["ids"])
    assert "error" not in (box.dir / "log").read_text() and "jobserver" not in (box.dir / "log").read_text()
    box.run("./app")


def test_a_probe_keeps_its_answer(box, cuda_13):
    box.write("conftest.cpp", "float f = FLT_MAX;")
    box.write("optional.cpp", "float f = FLT_MAX;")
    report = fix(box, "! g++ -c conftest.cpp && ! g++ -c optional.cpp 2>/dev/null && nvcc -c k.cu")
    assert (report["ok"], report["steps"]) == (True, [])


@pytest.mark.parametrize(
    ("script", "status", "verdict"),
    [
        ("echo skipping", 0, "nothing-compiled"),
        ("nvcc -c k.cu; g++ -c bad.cpp -std=c++17; true", 1, "unusable"),
        ("g++ -c bad.cpp -std=c++17 -o k.o || nvcc -c k.cu", 0, "succeeded"),
        ("g++ -shared -xc - -o libp.so </dev/null; nvcc k.cu -L. -Xlinker --no-as-needed,-lp", 0, "doubtful"),
    ],
)
def test_success_is_a_fact_about_the_products(box, cuda_13, script, status, verdict):
    box.write("bad.cpp", "not C++")
    report = fix(box, script, status=status)
    assert (report["verdict"], report["ok"]) == (verdict, verdict == "succeeded")
    assert ("build succeeded" in report["output"]) == report["ok"]


def test_a_shipped_library_with_no_code_for_the_gpu_is_named_and_left_alone(box, cuda_13):
    box.write("../v.cu", KERNEL_FOR_C % "")
    box.write("m.c", MAIN_IN_C)
    box.run("nvcc", "-gencode=arch=compute_75,code=sm_75", "-lib", "../v.cu", "-o", "libvendor.a")
    before = (box.dir / "libvendor.a").stat()
    assert "libvendor.a" in fix(box, "nvcc m.c libvendor.a", status=1)["output"]
    assert (box.dir / "libvendor.a").stat().st_ctime_ns == before.st_ctime_ns


def test_a_project_that_was_built_before_is_made_again_and_its_earlier_files_stay(box, cuda_13):
    box.write("k.cu", LAUNCH)
    nvcc = "nvcc -gencode arch=compute_75,code=sm_75"
    box.write("Makefile", f"app: k.o\n\t{nvcc} k.o -o app\nk.o: k.cu\n\t{nvcc} -c k.cu\n")
    box.run("make")
    earlier = (box.dir / "k.o").read_bytes()
    report = fix(box, "make")
    assert report["ids"] == ["no-kernel-image"] and "sm_90" in box.code_in("app")
    assert (box.dir / "k.o.before-fix").read_bytes() == earlier and len(report["kept"]) == 2
    again = fix(box, "make")
    assert (again["ok"], again["attempts"], again["kept"]) == (True, 1, [])


def test_a_program_that_the_plain_build_finished_is_checked_too_and_a_stranger_is_left_alone(box, cuda_13):
    for name in ("first", "stranger"):
        box.write(f"{name}.cu", LAUNCH)
    box.write("second.cu", LAUNCH + "float f = FLT_MAX;")
    box.write("Makefile", "all: first second\n%: %.cu\n\tnvcc -gencode arch=compute_75,code=sm_75 $< -o $@\n")
    box.run("make", "stranger", "all", status="fails")
    assert fix(box, "make")["ok"] and "sm_90" in box.code_in("first") and box.code_in("stranger") == {"sm_75"}
    assert fix(box, "nvcc -c k.cu")["attempts"] == 1


@pytest.mark.parametrize(("code", "steps"), [("compute_75", []), ("sm_90", ["set arch-mode to cover"])])
def test_a_device_link_for_another_gpu_is_a_fault_only_if_the_objects_hold_no_ptx(box, cuda_13, code, steps):
    box.write("k.cu", LAUNCH)
    link = "nvcc -gencode arch=compute_75,code=sm_75 -dlink k.o -o link.o && nvcc -nodlink k.o link.o"
    assert fix(box, f"nvcc -arch=compute_75 -code=sm_75,{code} -dc k.cu && {link}")["steps"] == steps


def test_clean_runs_when_objects_must_go(box, cuda_13):
    box.write("k.cu", LAUNCH)
    script = "test -e stamp || nvcc -gencode arch=compute_75,code=sm_75 -c k.cu && touch stamp"
    box.run("sh", "-c", script)
    assert fix(box, script)["verdict"] == "doubtful" and box.code_in("k.o") == {"sm_75"}
    assert fix(box, script, "--clean", "rm stamp")["ok"] and "sm_90" in box.code_in("k.o")


@pytest.mark.parametrize("built_by_hand", [False, True])
def test_one_toolkit_after_a_switch(box, built_by_hand):
    install(box, newest(13), toolkit("12.9"))
    box.write("v.cpp", "#include <cuda_runtime_api.h>\nint main() { return CUDART_VERSION / 1000; }")
    box.write("k.cu", NEEDS_CUDA_12 + "__global__ void k() {}")
    rules = "app: v.o k.o\n\tg++ v.o k.o -L$(CUDA_HOME)/lib64 -lcudart -Wl,-rpath,/own -o app\n"
    box.write("Makefile", rules + "v.o: v.cpp\n\tg++ -I$(CUDA_HOME)/include -c v.cpp\nk.o: k.cu\n\tnvcc -c k.cu\n")
    if built_by_hand:
        box.run("make", "v.o", f"CUDA_HOME={newest(13).root}/targets/x86_64-linux")
    assert "Leave out --toolkit" in fix(box, "make", "--toolkit", "13", status=2)["output"]
    assert len(fix(box, "make")["kept"]) == built_by_hand
    box.run("cp", "app", "saved")
    # The run path must outlast the project's next toolkit.
    fix(box, "true", "--toolkit", "13")
    box.run("./saved", status=12)


def test_run_starts_from_what_fix_found_and_the_named_gpu_is_remembered(box, cuda_13):
    del box.env["NVCC_SHIM_GPUS"]
    box.write("k.cu", "__global__ void k(float* p) { *p = FLT_MAX; }")
    fix(box, "nvcc -arch=sm_20 -c k.cu", "--gpus", "8.6")
    assert "--fresh" in box.shim("run", "nvcc", "-arch=sm_20", "-c", "k.cu").stderr
    assert "sm_86" in box.code_in("k.o")
    box.shim("run", "--fresh", "nvcc", "-c", "k.cu", status="fails")


def test_an_older_second_gpu_does_not_stop_a_build(box, cuda_13):
    del box.env["NVCC_SHIM_GPUS"]
    box.write("bin/nvidia-smi", '#!/bin/sh\ncase "$*" in *compute_cap*) echo 6.1; echo 8.9;; esac\n', executable=True)
    box.env["PATH"] += f":{box.dir}/bin"
    assert "builds only for 8.9" in fix(box, "nvcc -arch=sm_89 -c k.cu")["output"]
    hidden = {"CUDA_DEVICE_ORDER": "PCI_BUS_ID", "CUDA_VISIBLE_DEVICES": "1"}
    assert "warning" not in fix(box, "nvcc -arch=sm_89 -c k.cu", env=hidden)["output"]


def test_a_download_needs_consent(box, cuda_13):
    box.write("k.cu", NEEDS_CUDA_12)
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


def test_a_cmake_tree_that_was_configured_with_the_real_nvcc(box):
    install(box, usual_toolkit("13.0"))
    box.write("CMakeLists.txt", CMAKE % ("", "") + "set_target_properties(k PROPERTIES CUDA_ARCHITECTURES 35)\n")
    box.run("cmake", "-B", "build", "-DMINE:BOOL=ON")
    box.write("k.cu", "__global__ void k(float* p) { *p = FLT_MAX; }\nint main() {}")
    assert fix(box, "cmake --build build")["ids"] == ["configured-before", "missing-include"]
    box.run("cmake", "--build", "build", "--clean-first")
    assert "sm_90" in box.code_in("build/k") and "MINE:BOOL=ON" in (box.dir / "build/CMakeCache.txt").read_text()


def test_cmake_native_with_no_gpu_and_a_host_file_that_needs_a_feature(box, cuda_13):
    box.env["PATH"] = f"{from_testbed('cmake-3.25')}/bin:{box.env['PATH']}"
    box.write("CMakeLists.txt", CMAKE % ("set(CMAKE_CUDA_ARCHITECTURES native)", "m.cpp"))
    box.write("m.cpp", "float largest() { return FLT_MAX; }")
    report = fix(box, "mkdir build && cd build && cmake -DCMAKE_CXX_COMPILER_LAUNCHER=ccache .. && make")
    assert report["settings"] == {"compat": "cmake-native,existing-directories,include:cfloat"}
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
    assert "That is not part of CUDA" in fix(box, "nvcc -c k.cu", status=1)["output"]
    box.write(".gitmodules", '[submodule "x"]\r\n\tpath = nosuchlibrary\r\n')
    (box.dir / "nosuchlibrary").mkdir()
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


def test_a_supervised_compiler_still_sees_a_terminal(box, cuda_13):
    box.write("m.cpp", "#warning coloured\n")
    command = shlex.join([str(box.prefix / "bin/nvcc-shim"), "fix", "g++", "-c", "m.cpp"])
    assert "\x1b[01;35m" in box.run("script", "-qec", command, "/dev/null", env={"TERM": "xterm"}).stdout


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
