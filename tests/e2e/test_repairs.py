"""Lines that plain nvcc rejects build through the shim, with their meaning intact."""

import json
import shlex

import pytest
from fakes import fake_toolkit
from harness import KERNEL, all_toolkits, any_toolkit, from_testbed, pip_toolkit, system_program, toolkit, usual_toolkit

PIC = "defined(__PIC__) && !defined(__PIE__)"


def require(box, condition, name="k.cu"):
    box.write(name, f"#if !({condition})\n#error a flag was lost\n#endif\n{KERNEL}")


def builds_only_through_shim(box, chosen, *argv, env=None):
    box.use(chosen)
    box.run(chosen.nvcc, *argv, env=env, status="fails")
    return box.nvcc(*argv, env=env)


@pytest.mark.parametrize("chosen", all_toolkits(), ids=str)
def test_every_toolkit_builds_a_line_with_many_faults(box, chosen):
    require(box, f"{PIC} && defined(__CUDACC_EXTENDED_LAMBDA__) && __cplusplus == 201402L && defined(_REENTRANT)")
    line = ["-gencode arch=compute_20", "code=sm_20", '" -fPIC"', "", " --extended-lambda", "-std=gnu++14", "-pthread"]
    result = builds_only_through_shim(box, chosen, *line, "k.cu", "-Wl,-rpath,$ORIGIN/x y", "-o", "app")
    assert "[$ORIGIN/x y]" in box.run("readelf", "-d", "app").stdout
    assert result.stdout == "" and "nvcc-shim: warning: " in result.stderr
    assert not list(box.tmp.iterdir())


def test_pytorch_line_with_a_target_newer_than_the_toolkit(box):
    require(box, PIC)
    line = "-c k.cu -o k.o -D__CUDA_NO_HALF_OPERATORS__ --expt-relaxed-constexpr --compiler-options \"'-fPIC'\""
    builds_only_through_shim(box, toolkit("12.4"), *shlex.split(line), "-gencode=arch=compute_120,code=sm_120")
    assert box.code_in("k.o") == {"sm_90", "compute_90"}


@pytest.mark.parametrize(
    ("version", "flags", "condition"),
    [
        ("12.4", "'-O2 -fPIC' \"'-fopenmp'\" '-mavx2\r'", f"{PIC} && defined(_OPENMP) && defined(__AVX2__)"),
        ("12.4", "-O3 -Os", "defined(__OPTIMIZE_SIZE__)"),
        (
            "12.9",
            "-forward-unknown-to-host-compiler -O -Werror -Og -iquote . --param max-vartrack-size=9",
            "__OPTIMIZE__",
        ),
        ("13.2", "-Xcompiler -Wp,-DA=1,-DB=2 '-DF(a,b)=a+b' -Xcompiler '-DG(x)=x,-fPIC'", f"F(A, B) == G(3) && {PIC}"),
        ("11.8", "-Xcompiler '\"-fPIC -fopenmp\"' '-fmacro-prefix-map=[a],b=(c)'", f"{PIC} && defined(_OPENMP)"),
        ("12.6", "--use-fast-math -xcu -isystem/nonexistent -rdc=1 --jobserver", "defined(__CUDACC_RDC__)"),
        ("11.8", "-arch=sm_20 -Xptxas '-abi=no -v' --host-compilation=C++ -Wl,-rpath /x -fPIC", PIC),
        ("12.8", "-Xcompiler -std=c++20", "__cplusplus == 202002L"),
        ("13.0", "-Xcompiler /EHsc,-Wundef,-Werror,-fPIC -isystem /usr/include -stdlib=libc++", PIC),
        ("12.0", "-I -D A=1 -Xcompiler -DB=2 -Xcompiler -iquote inc -pedantic-errors", "A + B == 3"),
    ],
)
def test_further_spellings(box, version, flags, condition):
    require(box, condition)
    builds_only_through_shim(box, usual_toolkit(version), *shlex.split(flags), "-c", "k.cu", "-o", "k.o")


def test_an_unfit_flag_goes_from_the_dependency_step_too(box):
    result = builds_only_through_shim(box, any_toolkit(), "-M", "-isystem", "/usr/include", "-pedantic-errors", "k.cu")
    assert "k.cu" in result.stdout and "pedantic" not in result.stderr


def test_repairs_reach_variables_and_files_without_editing_them(box):
    require(box, f"{PIC} && defined(_OPENMP)")
    options = box.write("flags.rsp", "-gencode arch=compute_80,code=[sm_80,compute_80]\r\n-fPIC\r\n")
    env = {"NVCC_PREPEND_FLAGS": "-fopenmp\n-O1", "NVCC_APPEND_FLAGS": "-arch=sm_120"}
    builds_only_through_shim(box, toolkit("11.8"), "-optf", "flags.rsp", "-c", "k.cu", env=env)
    assert box.code_in("k.o") == {"sm_80", "compute_80", "sm_90", "compute_90"}
    assert options.read_bytes().endswith(b"\r\n-fPIC\r\n")
    assert not list(box.tmp.iterdir())


def test_whole_archive_with_device_code_and_a_versioned_library(box):
    box.write("part.cu", "__device__ int part() { return 1; }\nint registered = 1;\n")
    box.write("main.cu", "__device__ int part();\n__global__ void k(int *p) { *p = part(); }\nint main() {}\n")
    box.write("x.c", "int x;\n")
    box.use(any_toolkit())
    box.nvcc("-dc", "part.cu", "main.cu")
    box.run("sh", "-c", "gcc -c x.c && ar rc libpart.a part.o x.o && gcc -shared -xc /dev/null -o libv.so.1.2")
    line = ["main.o", "-L.", "-Wl,--whole-archive", "-lpart", "-Wl,--no-whole-archive", "libv.so.1.2", "-o", "app"]
    builds_only_through_shim(box, any_toolkit(), *line)
    assert " x\n" in box.run("nm", "app").stdout


def test_cudahostcxx_beats_ccbin(box):
    box.use(toolkit("12.4"))
    require(box, "__GNUC__ == 11")
    result = box.nvcc("-ccbin", "g++", "-c", "k.cu", env={"CUDAHOSTCXX": system_program("g++-11")})
    assert "from CUDAHOSTCXX instead of 'g++'" in result.stderr


def test_without_a_supported_compiler_the_error_names_the_limit_and_the_download(box):
    root = fake_toolkit(box, "old", "9.1", on_build="echo nvcc fails >&2; exit 4")
    box.write(
        "old/include/crt/host_config.h", "#if __GNUC__ > 2\n#error\n#endif\n#if __clang_major__ >= 2\n#error\n#endif"
    )
    result = box.nvcc("-c", "k.cu", env={"NVCC_SHIM_TOOLKIT": root}, status=4)
    assert "gcc up to 2" in result.stderr and "nvcc-shim install 9.1 --with g++" in result.stderr


@pytest.mark.parametrize("system_include", [False, True])
def test_headers_of_another_major_version_stay_reachable_behind_ours(box, system_include):
    theirs = box.dir / "theirs"
    theirs.mkdir()
    for entry in (from_testbed("cuda-12.4") / "targets/x86_64-linux/include").iterdir():
        (theirs / entry.name).symlink_to(entry)
    box.write("theirs/cudnn.h", "")
    checks = "static_assert(CUDART_VERSION >= 13000 && THRUST_MAJOR_VERSION >= 3);"
    box.write("k.cu", f"#include <cudnn.h>\n#include <thrust/version.h>\n{checks}\n{KERNEL}")
    ours = ["-isystem", toolkit("13.2").root / "targets/x86_64-linux/include"] if system_include else []
    builds_only_through_shim(box, toolkit("13.2"), "-Itheirs", *ours, "-c", "k.cu")


@pytest.mark.parametrize("library_dir", ["unnamed", "-L", "LIBRARY_PATH"])
def test_pip_toolkit_links(box, library_dir):
    root = box.use(pip_toolkit()).root
    # A runtime that this machine may have in /usr/local would hide the fault.
    alone = [system_program("bwrap"), "--dev-bind", "/", "/", "--tmpfs", "/usr/local"]
    # A launch from a kernel needs the device link and the device runtime as well.
    box.write("nested.cu", f"{KERNEL}__global__ void parent(int *p) {{ k<<<1, 1>>>(p); }}\n")
    line = ["-rdc=true", "-cudart", "shared", "nested.cu", "-lcudart", "-o", "app"]
    if library_dir == "-L":
        line.append(f"-L{root}/lib")
    env = {"LIBRARY_PATH": root / "lib" if library_dir == "LIBRARY_PATH" else None}
    box.run(*alone, root / "bin/nvcc", *line, env=env, status="fails")
    box.run(*alone, box.prefix / "nvcc", *line, env=env)
    assert "nvidia/cu13/lib/libcudart.so.13" in box.run(*alone, "ldd", "app").stdout
    assert "U __cudaRegisterFatBinary@" in box.run("nm", "app").stdout, "the static runtime was linked as well"


def test_the_newest_pip_toolkit_links_its_shared_runtime(box):
    (nvcc,) = from_testbed("pip-13.5").glob("**/nvidia/cu13/bin/nvcc")
    box.env["NVCC_SHIM_TOOLKIT"] = nvcc.parents[1]
    alone = [system_program("bwrap"), "--dev-bind", "/", "/", "--tmpfs", "/usr/local"]
    box.write("main.cpp", "#include <cuda_runtime_api.h>\nint main() { cudaFree(0); }\n")
    assert box.explain("main.cpp")["changes"] == []
    box.run(*alone, nvcc, "main.cpp", "-lcudart", status="fails")
    box.run(*alone, box.prefix / "nvcc", "main.cpp", "-lcudart", "-o", "app")
    assert "nvidia/cu13/lib/libcudart.so.13" in box.run(*alone, "ldd", "app").stdout


def test_an_older_toolkit_compiles_with_a_new_glibc(own_box):
    box = own_box
    chosen = box.use(toolkit("12.8"))
    headers = from_testbed("glibc-2.41") / "include"
    newer = [system_program("bwrap"), "--dev-bind", "/", "/", "--ro-bind", headers, "/usr/include"]
    box.write("k.cu", "#include <cmath>\n__global__ void k(float *p) { *p = cospif(*p); }\n")
    assert "cospi" in box.run(*newer, chosen.nvcc, "-c", "k.cu", status="fails").stderr
    assert "nvcc-shim" not in box.run(*newer, box.prefix / "nvcc", "-c", "k.cu").stderr


def test_a_library_of_another_major_version_gives_a_warning(box):
    box.use(toolkit("12.8"))
    for name in ("libcublas.so", "libcudart.so.13", "libcudart_static.a"):
        box.write(f"other/{name}", "")
    result = box.nvcc("--dryrun", "k.cu", "-lcublas", env={"LIBRARY_PATH": box.dir / "other"})
    assert "nvcc-shim install 12.8 --with cublas" in " ".join(result.stderr.split())


def test_the_gnu_dialect_holds_in_host_and_device_code(box):
    box.write("k.cu", '#include <type_traits>\nstatic_assert(std::is_integral<__int128>::value, "");\n' + KERNEL)
    assert builds_only_through_shim(box, any_toolkit(), "-std=gnu++17", "-c", "k.cu").output == ""


def test_a_repaired_word_runs_no_command(box):
    box.use(any_toolkit())
    box.write("m.cpp", "int main() {}\n")
    box.write("args", "'-DX=`touch ran`' '-I\\$(touch ran)' '-lm;touch ran'")
    for word in ("-isystem/x`touch ran`", "-ox$(touch${IFS}ran).o", "-g -DX=$(touch${IFS}ran)", "@args"):
        (box.dir / "log").unlink(missing_ok=True)
        box.nvcc("m.cpp", word, status=None, env={"NVCC_SHIM_LOG": box.dir / "log"})
        # nvcc got the word.
        call = json.loads((box.dir / "log").read_text())
        assert "touch" in " ".join(call["after"]), word
        assert not (box.dir / "ran").exists(), word


def test_a_line_that_stays_broken_keeps_nvccs_message_and_gains_a_hint(box):
    chosen = box.use(any_toolkit())
    line = ["-DNAME=a", "b", "-c", "k.cu", "-o", "k.o"]
    plain = box.run(chosen.nvcc, *chosen.host, *line, status=1)
    hint, rest = box.nvcc(*chosen.host, *line, status=1).stderr.split(plain.stderr)
    assert "'b' (after '-DNAME=a')" in hint and rest == ""
    typo = [*chosen.host, "-arch=sm_8O", "-c", "k.cu"]
    assert box.nvcc(*typo, status=1).stderr == box.run(chosen.nvcc, *typo, status=1).stderr


def test_strict_skip_and_disable(box):
    box.use(usual_toolkit())
    dry = ["--dryrun", "-c", "k.cu"]
    refusal = box.nvcc("-arch=sm_35", *dry, env={"NVCC_SHIM_STRICT": "1"}, status=1).stderr
    assert "NVCC_SHIM_STRICT" in refusal and "[architectures]" in refusal and "#$" not in refusal
    box.nvcc("-arch=8.6", "-fPIC", *dry, env={"NVCC_SHIM_STRICT": "1"})
    assert "Unknown option '-fPIC'" in box.nvcc("-fPIC", *dry, env={"NVCC_SHIM_SKIP": "host-flag"}, status=1).stderr
    assert "nvcc-shim" not in box.nvcc("-arch=sm_35", *dry, env={"NVCC_SHIM_DISABLE": "1"}, status=1).stderr


def test_cubin_for_a_newer_gpu_is_refused_with_the_reason(box):
    box.use(toolkit("12.4"))
    assert "no PTX to fall back on" in box.nvcc("-cubin", "-arch=sm_120", "k.cu", status=1).stderr


def test_version_and_help_are_nvccs_own(box):
    chosen = box.use(any_toolkit())
    for query in (["--version"], ["--help"], ["--list-gpu-arch"], ["-fPIC", "--version"]):
        plain = box.run(chosen.nvcc, *query, status=None)
        assert box.nvcc(*query, env={"CUDAHOSTCXX": "g++"}, status=None).stdout == plain.stdout or plain.returncode


def test_a_release_without_list_gpu_arch(box):
    root = fake_toolkit(box, "cuda-9.1", "9.1")
    line = ["--compiler-options", "'-fPIC'", "-gencode=arch=compute_75,code=sm_75", "-std=c++11", "-std=c++14", "k.cu"]
    received = box.nvcc(*line, env={"NVCC_SHIM_TOOLKIT": root}).stdout.split()
    assert received == [*line[:2], "-gencode=arch=compute_70,code=sm_70", "-std=c++14", "k.cu"]
