"""What a build needs besides CUDA: libraries, tools, a whole checkout and a sound link line."""

import shlex

import pytest
from fixing import LAUNCH, fix, install, repeat
from harness import from_testbed, newest, toolkit
from test_install import give_micromamba, online, store

MAIN = "int main() { return 0; }\n"
PROJECT = "cmake_minimum_required(VERSION 3.18)\nproject(p CXX CUDA)\n"
CMAKE = "cmake -B b && cmake --build b"
EXTERN = "extern __device__ int table[4];\n__device__ int table[4];\n" + LAUNCH
GIT = ["git", "-c", "user.name=test", "-c", "user.email=test@example.org"]


@pytest.fixture(autouse=True)
def machine(box):
    return install(box, newest(13))


def offer_in(report):
    return report["output"].partition("to download")[2].partition("Nothing was downloaded")[0]


def test_a_fetched_library_serves_a_plain_shell_and_another_home(box):
    online(box)
    give_micromamba(box)
    box.write("m.c", "#include <fftw3.h>\nint main(void) { fftw_cleanup(); }\n")
    box.write("other.c", MAIN)
    report = fix(box, "gcc m.c -lfftw3 -o app && gcc other.c -o other", "--yes")
    box.run("./app")
    assert "nvcc-shim" not in box.run("readelf", "-d", "other").stdout
    assert "fftw" in box.shim("install", "--list").stdout

    box.shim("uninstall", "--all")
    assert not (store(box) / "packages").exists()
    assert "install --with fftw" in box.shim(*shlex.split(report["command"])[1:], status="fails").stderr
    box.shim(*shlex.split(report["install"])[1:])
    repeat(box, report)
    box.run("./app")


def test_a_guessed_package_is_kept_only_if_it_has_the_file(box):
    online(box)
    give_micromamba(box)
    box.write("m.c", "#include <lzo/no_such_header.h>\n" + MAIN)
    assert "apt-file search" in fix(box, "gcc m.c", "--yes", status=1)["output"]
    assert box.shim("install", "--list").stdout == "The store is empty.\n"
    box.write("m.c", "#include <lzo/lzoconf.h>\n" + MAIN)
    assert "conda-lzo" in fix(box, "gcc m.c", "--yes")["install"]


@pytest.mark.parametrize("name", ["conda---channel=x", "conda-../x", "conda-a::b", "conda-"])
def test_a_name_never_becomes_an_option_or_a_path(box, name):
    assert "is not something that can be installed" in box.shim("install", f"--with={name}", status="fails").stderr


def test_one_offer_has_what_is_certain_and_nothing_optional(box):
    box.env |= {"PATH": "/usr/bin:/bin", "NVCC_SHIM_SEARCH": str(box.home), "MAMBA_EXE": "/bin/false"}
    box.write("k.cu", "#include <curand.h>\n#ifdef WITH_FFT\n#include <fftw3.h>\n#endif\n" + LAUNCH)
    box.write("unused.cu", "#include <cufft.h>\n")
    box.write(
        "CMakeLists.txt",
        "cmake_minimum_required(VERSION 3.18)\nproject(p CUDA)\nfind_package(glfw3 REQUIRED)\nfind_package(SFML)\n"
        "if(WITH_CV)\nfind_package(OpenCV REQUIRED)\nendif()\nadd_executable(k k.cu)\n",
    )
    report = fix(box, "cmake -B b && cmake --build b", status=1)
    assert report["attempts"] == 0
    assert all(name in offer_in(report) for name in ("nvcc and the runtime", "curand", "glfw"))
    assert not any(name in offer_in(report) for name in ("fft", "sfml", "opencv"))


def test_an_optional_package_is_not_blamed_for_another_error(box):
    box.write(
        "CMakeLists.txt",
        "cmake_minimum_required(VERSION 3.18)\nproject(p C)\nfind_package(PkgConfig)\npkg_check_modules(G glfw3)\n"
        "include(CheckIncludeFile)\ncheck_include_file(fftw3.h HAS)\nmessage(FATAL_ERROR stop)\n",
    )
    assert fix(box, "cmake -B b", status=1)["ids"] == []


def test_a_submodule_is_fetched_only_with_consent(box):
    box.env |= {"GIT_CONFIG_COUNT": 1, "GIT_CONFIG_KEY_0": "protocol.file.allow", "GIT_CONFIG_VALUE_0": "always"}
    part = box.write("../part/part.h", "#define PART 0\n").parent
    for words in ("init", "add .", "commit -m part"):
        box.run(*GIT, *words.split(), cwd=part)
    for words in ("init", f"submodule add {part} part", "commit -m start", "submodule deinit part"):
        box.run(*GIT, *words.split())
    box.write("m.c", '#include "part/part.h"\nint main(void) { return PART; }\n')
    assert "the submodule part" in offer_in(fix(box, "gcc m.c", status=1))
    assert not (box.dir / "part/part.h").exists()
    assert fix(box, "gcc m.c", "--yes")["ids"] == ["empty-submodule"]


@pytest.mark.parametrize(
    ("files", "script", "cause"),
    [
        ({"m.c": MAIN}, "rm -rf out; gcc -c m.c -o out/m.o && nvcc -c m.c -o out/a/m.o", "missing-output-folder"),
        ({"s/m.c": '#include "../inc/grid.h"', "Inc/Grid.h": MAIN}, "cd s; gcc m.c", "misplaced-header"),
        ({"m.c": "#include <grid.h>", "inc/grid.h": MAIN}, "gcc m.c", "misplaced-header"),
        ({"m.cpp": MAIN, "Makefile": "all:\n\tg++-4.4 m.cpp\n"}, "make", "absent-compiler"),
        ({"m.cpp": MAIN, "Makefile": "all:\n\t/opt/old/bin/g++-4.4 m.cpp\n"}, "make", "absent-compiler"),
        (
            {"m.cpp": "int f(int);\nint main() { return f(0); }", "f.cpp": "int f(int n) { return n; }"},
            "g++ -c f.cpp && ar rcs libf.a f.o && g++ libf.a m.cpp && ./a.out",
            "unlinked-library",
        ),
        ({"m.c": "int cudaDeviceReset();\nint main() { cudaDeviceReset(); }"}, "gcc m.c", "unlinked-library"),
        ({"m.c": MAIN, "Makefile": "all:\n\trm app; rm m.o\n\tgcc m.c"}, "make", "nothing-to-remove"),
        ({"m.c": MAIN, "Makefile": "app: src/M.c\n\tgcc $<"}, "make", "misplaced-source"),
        ({"Main.c": MAIN, "Makefile": "app: main.o\n\tgcc $<"}, "make", "misplaced-source"),
        ({"Main.c": MAIN}, "gcc main.c", "misplaced-source"),
        ({"m.c": MAIN}, "gcc m.c -lmingw32 -lglew32 -lopengl32 && ./a.out", "windows-libraries"),
        (
            {
                "m.h": "#include <vector>\nusing namespace std;",
                "m.cpp": '#include "m.h"\nvoid f(int* p) { sort(p, p); }',
            },
            "g++ -c m.cpp",
            "missing-include",
        ),
        ({"m.cpp": "#include <map>\nstd::regex r;\nstd::filesystem::path p;"}, "g++ -c m.cpp", "missing-include"),
        ({"M.cpp": MAIN, "CMakeLists.txt": PROJECT + "add_executable(m m.cpp)"}, CMAKE, "misplaced-source"),
        ({"k.cu": "class half {};\n#include <cuda_fp16.h>\nhalf own;"}, "nvcc -c k.cu", "own-half"),
        (
            {"k.cu": "inline __host__ __device__ float lerp(float a, float, float) { return std::lerp(a, a, a); }"},
            "nvcc -std=c++20 --expt-relaxed-constexpr -c k.cu",
            "own-lerp",
        ),
        ({"k.cu": EXTERN}, "nvcc k.cu", "needs-separable"),
        (
            {"k.cu": EXTERN, "CMakeLists.txt": PROJECT + "add_executable(k k.cu)"},
            "rm -rf b; " + CMAKE,
            "needs-separable",
        ),
        ({"m.cpp": "#include <span>\nstd::span<int> s;"}, "nvcc -c m.cpp", "needs-newer-standard"),
        (
            {"m.cpp": "#include <type_traits>\nbool b = std::is_same_v<int, int>;"},
            "nvcc -std=c++14 -c m.cpp",
            "needs-newer-standard",
        ),
        ({"m.cpp": "#include <random>"}, "g++ -std=c++98 -c m.cpp", "needs-newer-standard"),
        (
            {"k.cu": "#include <immintrin.h>\nvoid f(__m128i* p) { *p = _mm_aesenc_si128(*p, _mm_abs_epi8(*p)); }"},
            "nvcc -c k.cu",
            "needs-instructions",
        ),
    ],
)
def test_the_printed_line_repeats_the_repair(box, files, script, cause):
    for name, text in files.items():
        box.write(name, text + "\n")
    report = fix(box, script)
    assert cause in report["ids"]
    box.env["XDG_STATE_HOME"] = str(box.tmp)
    repeat(box, report)


def test_a_package_stands_in_for_a_folder_that_the_project_lacks(box):
    online(box)
    give_micromamba(box)
    box.write("m.cpp", "#include <glm/glm.hpp>\nint main() { return glm::ivec2(0, 1).x; }\n")
    box.write("own/CMakeLists.txt", "add_executable(app ../m.cpp)\ntarget_link_libraries(app glm::glm)\n")
    box.write("CMakeLists.txt", PROJECT + "add_subdirectory(ext/glm EXCLUDE_FROM_ALL)\nadd_subdirectory(own)\n")
    box.run("sh", "-c", CMAKE, status=1)
    assert "absent-library-folder" in fix(box, CMAKE, "--yes")["ids"]
    box.run("b/own/app")
    # CMake runs again by itself, and this time without the shim's variables.
    box.run("touch", "CMakeLists.txt")
    box.run("cmake", "--build", "b")


@pytest.mark.parametrize(
    "bundling",
    [
        "add_subdirectory(glm)",
        "include(FetchContent)\nFetchContent_Declare(GLM GIT_REPOSITORY /none)\nFetchContent_MakeAvailable(GLM)",
        "include(FetchContent)\nFetchContent_Declare(glm URL none://glm.zip)\nFetchContent_MakeAvailable(glm)",
    ],
)
def test_a_package_stands_in_for_a_download_that_fails(box, bundling):
    online(box)
    give_micromamba(box)
    if "add_subdirectory" in bundling:
        box.run(*GIT, "init")
        box.write(".gitmodules", '[submodule "glm"]\npath = glm\nurl = /none\n')
        box.run(*GIT, "update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},glm")
        (box.dir / "glm").mkdir()
    box.write("m.cpp", "#include <glm/glm.hpp>\nint main() { return glm::ivec2(0, 1).x; }\n")
    box.write("CMakeLists.txt", f"{PROJECT}{bundling}\nadd_executable(m m.cpp)\ntarget_link_libraries(m glm::glm)\n")
    box.run("sh", "-c", CMAKE, status=1)
    assert "glm" in fix(box, CMAKE, "--yes")["install"]
    box.run("b/m")
    box.run("touch", "CMakeLists.txt")
    box.run("cmake", "--build", "b")


@pytest.mark.parametrize(("name", "header"), [("glm", "glm/glm.hpp"), ("part", "part/part.h")])
def test_a_compile_lacks_a_submodule_that_cannot_be_fetched(box, name, header):
    online(box)
    give_micromamba(box)
    box.run(*GIT, "init")
    box.write(".gitmodules", f'[submodule "{name}"]\npath = {name}\nurl = /none\n')
    box.run(*GIT, "update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},{name}")
    (box.dir / name).mkdir()
    box.write("m.cpp", f"#include <{header}>\nint main() {{}}\n")
    box.write("CMakeLists.txt", PROJECT + "add_executable(m m.cpp)\n")
    report = fix(box, CMAKE, "--yes", status=0 if name == "glm" else 2)
    assert report["attempts"] <= 2 and report["output"].count("git could not install") == 1


@pytest.mark.parametrize("rule", ["app: {0}\n\tgcc $<\n", "app:\n\tgcc {0}\n"], ids=["make", "gcc"])
def test_the_path_that_the_project_had_for_its_author_is_named(box, rule):
    box.write("src/main.c", MAIN)
    box.write("Makefile", rule.format("/home/author/my.project/src/main.c"))
    report = fix(box, "make", status=2)
    assert report["ids"] == ["path-of-the-author"] and "grep -rlIF /home/author/my.project ." in report["output"]


def test_objects_of_an_old_runtime_that_came_with_their_source_are_all_made_again(box):
    box.write("main.c", "int gone(void);\nint main(void) { return gone(); }\n")
    box.write("launch.c", "int cudaSetupArgument(void);\nint launch(void) { return cudaSetupArgument(); }\n")
    box.run("gcc", "-c", "main.c", "launch.c")
    box.write("main.c", "int launch(void);\nint main(void) { return launch(); }\n")
    box.write("launch.c", "int launch(void) { return 0; }\n")
    box.write("Makefile", "app: main.o launch.o\n\tgcc $^ -o app\n")
    box.run("touch", "main.o", "launch.o")
    assert fix(box, "make")["ids"] == ["stale-objects"]
    box.run("./app")


def test_a_file_that_the_author_left_out_is_named(box):
    box.write("Makefile", "app: main.c\n\tgcc $<\n")
    assert fix(box, "make", status=2)["ids"] == ["absent-source"]
    box.write("main.c", '#include "own.h"\n')
    assert "its author has left it out" in fix(box, "make", status=2)["output"]


def test_the_compiler_of_its_day_is_fetched_where_nothing_milder_helps(box):
    online(box)
    give_micromamba(box)
    box.write(
        "m.cpp",
        "#include <set>\n#include <variant>\nstruct Less { bool operator()(int a, int b) { return a < b; } };\n"
        "int main() { std::set<int, Less> s{1}; return *s.begin() - 1; }\n",
    )
    assert "g++-7" in fix(box, "g++ -std=c++17 m.cpp", "--yes")["install"]
    box.run("./a.out")


def test_a_newer_compiler_is_fetched_for_a_header_of_a_later_standard(box):
    online(box)
    give_micromamba(box)
    box.write("c.c", "int new = 7;\n")
    box.write("k.cu", '#include <format>\nstd::string half() { return std::format("{}", 0.5); }\n')
    box.write(
        "m.cpp",
        '#include <print>\nextern "C" int n asm("new");\nstd::string half();\n'
        'int main() { std::print("{} {}", n, half()); }\n',
    )
    script = "gcc -c c.c && g++ -std=c++23 -c m.cpp && nvcc -std=c++20 -c k.cu && nvcc c.o m.o k.o -o app"
    assert "g++-14" in fix(box, script, "--yes")["install"]
    assert box.run("./app").stdout == "7 0.5"


def test_the_fetched_parser_generators_bring_their_m4(box):
    online(box)
    give_micromamba(box)
    box.write("p.y", "%%\nstart: ;\n")
    box.write("l.l", "%%\n")
    box.shim("install", "--with", "flex,bison", "--yes")
    script = "PATH=${PATH%%:/usr/*}; yacc p.y -o p.c && lex -o l.c l.l"
    box.shim("run", "--compat", "package:flex,package:bison", "--", "sh", "-c", script)
    assert "yyparse" in (box.dir / "p.c").read_text() and "yylex" in (box.dir / "l.c").read_text()


@pytest.mark.parametrize(
    ("search", "variable", "package"),
    [
        ("find_library(SOUND NAMES fftw3f\n PATHS /none)", "SOUND", "fftw"),
        ("set(name none)\nfind_library(X_GLEW_LIB ${name})", "X_GLEW_LIB", "glew"),
    ],
)
def test_a_variable_that_cmake_left_notfound_leads_to_its_package(box, search, variable, package):
    box.write("m.cpp", MAIN)
    box.write(
        "CMakeLists.txt", f"{PROJECT}{search}\nadd_executable(m m.cpp)\ntarget_link_libraries(m ${{{variable}}})\n"
    )
    assert package in offer_in(fix(box, CMAKE, status=1))


def test_instructions_are_allowed_in_the_wording_of_gcc_14(box):
    compiler = from_testbed("gcc-14") / "bin/x86_64-conda-linux-gnu-g++"
    box.write("k.cu", "#include <immintrin.h>\nvoid f(__m128i* p) { *p = _mm_aesenc_si128(*p, _mm_abs_epi8(*p)); }\n")
    assert "instructions:aes" in fix(box, f"nvcc -ccbin {compiler} -c k.cu")["command"]


def test_a_program_that_cannot_be_fetched_is_named(box):
    box.write("Makefile", "all:\n\tmpiicc m.c\n")
    assert fix(box, "make", status=2)["ids"] == ["unknown-tool"]


def test_a_failed_download_still_ends_in_a_report(box):
    box.write("../tools/micromamba", "#!/bin/sh\necho the line is down\nexit 1\n", executable=True)
    box.env["PATH"] = f"{box.dir.parent}/tools:{box.env['PATH']}"
    box.write("m.c", "#include <fftw3.h>\n")
    report = fix(box, "gcc m.c", "--yes", status=1)
    assert "the line is down" in report["output"]
    assert report["ids"] == ["missing-dependency"] and "could not install fftw" in report["output"]


def test_a_guess_that_fails_sooner_does_not_hide_the_error(box):
    box.write("m.cpp", "#include <random>\nint n = no_such_name;\n")
    report = fix(box, "g++ -c m.cpp", status=1)
    assert "no_such_name" in report["first_error"] and report["steps"] == []


def test_objects_from_before_are_made_again_before_the_toolkit_changes(box):
    install(box, newest(13), toolkit("12.9"))
    box.write("k.cu", "template <int> __global__ void k() {}\ntemplate __global__ void k<1>();\n")
    box.write("use.cu", "template <int> __global__ void k();\nvoid use() { k<1><<<1, 1>>>(); }\n")
    box.write("m.cu", "int main() { cudaThreadSynchronize(); }\n")
    box.write("Makefile", "app: k.o use.o m.o\n\tnvcc $^ -o app\n%.o: %.cu\n\tnvcc -c $<\n")
    box.run("make", status=2)
    assert "toolkit" not in fix(box, "make")["settings"]


@pytest.mark.parametrize("has_source", [False, True])
def test_an_object_of_another_release_changes_the_toolkit_only_without_its_source(box, has_source):
    older = toolkit("12.0")
    install(box, newest(13), older)
    box.write("query.cu", "int query() { cudaDeviceProp gpu; return cudaGetDeviceProperties(&gpu, 0); }\n")
    box.run(older.nvcc, *older.host, "-arch=sm_90", "-c", "query.cu")
    if not has_source:
        (box.dir / "query.cu").unlink()
    box.write("m.cu", "int query();\nint main() { query(); }\n")
    box.write("Makefile", "app: m.o query.o\n\tnvcc $^ -o app\n%.o: %.cu\n\tnvcc -c $<\n")
    report = fix(box, "make")
    assert ("object-of-other-release" in report["ids"]) == ("toolkit" in report["settings"]) == (not has_source)
    box.run("./app")


def test_the_real_package_manager_says_why_it_failed(box):
    online(box)
    give_micromamba(box)
    output = box.shim("install", "--yes", "--with", "conda-no-such-package", status="fails").stderr
    assert "does not exist" in output


def test_a_shared_library_serves_for_a_missing_archive(box):
    online(box)
    give_micromamba(box)
    box.shim("install", "--yes", "--with", "curand")
    box.write("m.cu", "#include <curand.h>\nint main() { int version; return curandGetVersion(&version); }\n")
    assert "missing-archive" in fix(box, "nvcc m.cu -lcurand_static -o app")["ids"]
    box.run("./app")


def test_cmake_finds_the_fetched_pybind11(box):
    online(box)
    give_micromamba(box)
    box.write("CMakeLists.txt", f"{PROJECT}set(PYBIND11_NOPYTHON ON)\nfind_package(pybind11 REQUIRED)\n")
    assert "pybind11" in fix(box, "cmake -B b", "--yes")["install"]


def test_a_build_that_asks_nvidia_smi_gets_the_named_gpu(box):
    box.write("k.cu", LAUNCH)
    script = "gpu=$(nvidia-smi --query-gpu=compute_cap --format=csv,noheader) && test $gpu = 9.0 && nvcc k.cu"
    assert fix(box, script)["ids"] == ["asks-nvidia-smi"]


def test_an_object_from_a_newer_system_is_made_again(box):
    box.write("m.c", "long __isoc99_later();\nint main() { return __isoc99_later(); }\n")
    box.run("gcc", "-c", "m.c")
    box.write("m.c", MAIN)
    box.write("Makefile", "app: m.o\n\tgcc $^ -o app\n")
    box.run("touch", "-d", "yesterday", "m.c")
    assert fix(box, "make")["ids"] == ["stale-objects"]


def test_the_library_of_an_undefined_symbol_is_offered(box):
    box.write("m.c", "int glewInit(void);\nint main(void) { return glewInit(); }\n")
    assert "glew" in offer_in(fix(box, "gcc m.c", status=1))


def test_a_cross_compiler_gets_no_stand_in(box):
    box.write("m.cpp", MAIN)
    box.write("Makefile", "all:\n\tmips-linux-gnu-g++-9 m.cpp\n")
    assert fix(box, "make", status=2)["ids"] == ["unknown-tool"]


def test_one_of_two_headers_is_not_chosen(box):
    box.write("m.c", "#include <grid.h>\n")
    box.write("a/grid.h", MAIN)
    box.write("b/grid.h", MAIN)
    assert fix(box, "gcc m.c", status=1)["ids"] == ["missing-dependency"]


def test_cmake_4_takes_an_old_project_with_its_authors_compiler(box):
    box.write("m.cpp", MAIN)
    box.write(
        "CMakeLists.txt",
        "cmake_minimum_required(VERSION 2.8)\nset(CMAKE_CXX_COMPILER /usr/bin/g++-4.4)\nproject(p CXX)\n"
        "add_executable(app m.cpp)\n",
    )
    box.env["PATH"] = f"{from_testbed('cmake-4.4')}/bin:{box.env['PATH']}"
    assert fix(box, "cmake -B b && cmake --build b")["ids"] == ["cmake-old-minimum", "absent-compiler"]
    box.run("b/app")
