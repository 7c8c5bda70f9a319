"""An extension must import, and not only build. The modules here use few of PyTorch's headers, to compile quickly."""

import pytest
from fixing import fix, install, repeat
from harness import from_testbed, system_program, toolkit
from sample_builds import put_first_on_path

MODULE = """
#include <Python.h>
static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "tiny"};
PyMODINIT_FUNC PyInit_tiny() { return PyModuleDef_Init(&definition); }
namespace c10 { void ShowLogInfoToStderr(); }
void use_pytorch() { c10::ShowLogInfoToStderr(); }
"""
MAKEFILE = """
tiny.so: tiny.o
\t$(CXX) -shared $(EARLY) tiny.o -lstdc++ -L$(TORCH)/lib -lc10 -o tiny.so
tiny.o: tiny.cpp
\t$(CXX) -std=c++17 -fPIC $(FLAGS) -I$(PYTHON_HEADERS) -I$(TORCH)/include -c tiny.cpp
"""
IMPORT = "import torch, tiny"

# A back end of pip's that needs no download. It notes what its build could import.
BACKEND = """
import importlib.util, os, subprocess, zipfile
def build_wheel(directory, config_settings=None, metadata_directory=None):
    name = os.path.basename(os.getcwd())
    with zipfile.ZipFile(f"{directory}/{name}-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr(f"{name}.txt", " ".join(m for m in ("torch", "tool") if importlib.util.find_spec(m)))
        if os.path.exists("Makefile"):
            subprocess.run("make", check=True)
            wheel.write("tiny.so")
        wheel.writestr(f"{name}-1.dist-info/METADATA", f"Metadata-Version: 2.1\\nName: {name}\\nVersion: 1\\n")
        wheel.writestr(f"{name}-1.dist-info/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\n")
        wheel.writestr(f"{name}-1.dist-info/RECORD", "")
        if name == "tool":
            wheel.writestr("tool.py", "")
    return f"{name}-1-py3-none-any.whl"
"""


@pytest.fixture
def torch(box):
    """Activates PyTorch 2.11, and gives its directory."""
    install(box, toolkit("13.0"))
    put_first_on_path(box, from_testbed("torch-2.11") / "bin")
    box.env["TORCH"] = next(from_testbed("torch-2.11").glob("lib/*/site-packages/torch"))
    headers = box.run("python", "-c", "import sysconfig; print(sysconfig.get_path('include'))")
    box.env["PYTHON_HEADERS"] = headers.stdout.strip()
    return box.env["TORCH"]


def write_module(box, source, folder="."):
    box.write(f"{folder}/tiny.cpp", MODULE + source)
    box.write(f"{folder}/Makefile", MAKEFILE)


def write_package(box, name, requires):
    box.write(f"{name}/backend.py", BACKEND)
    build_system = f"[build-system]\nrequires = {requires}\nbuild-backend = 'backend'\nbackend-path = ['.']\n"
    box.write(f"{name}/pyproject.toml", build_system)


def test_only_a_package_that_needs_pytorch_sees_the_environment(box, torch):
    for name, requires in {"tool": [], "plain": ["tool"], "extension": ["tool", "torch==1.4"]}.items():
        write_package(box, name, requires)
    box.run("pip", "wheel", "--no-index", "-w", "wheels", "./tool")
    fix(box, "$TORCH/../../../../bin/pip install --no-index -f wheels --target site ./plain ./extension")
    assert (box.dir / "site/plain.txt").read_text() == "tool"
    assert (box.dir / "site/extension.txt").read_text() == "torch tool"
    assert not (torch.parent / "tool.py").exists()


def test_pip_does_not_install_a_module_with_the_other_string_abi(box, torch):
    write_package(box, "extension", ["torch"])
    write_module(box, "#include <c10/core/Device.h>\nauto name = c10::Device(c10::kCPU).str();", "extension")
    report = fix(box, "pip install --no-index --target site ./extension", env={"FLAGS": "-D_GLIBCXX_USE_CXX11_ABI=0"})
    assert "module-string-abi" in report["ids"]
    box.run("python", "-c", IMPORT, cwd=box.dir / "site")


def test_an_undefined_symbol_is_named_each_time(box, torch):
    write_module(box, "void launch(int);\nvoid forward() { launch(1); }")
    for _ in range(2):
        report = fix(box, "make && python -V", status=1)
        assert report["verdict"] == "unusable" and "nothing defines launch" in report["output"]


def test_a_library_that_the_link_names_too_early_is_added(box, torch):
    write_module(box, "void launch();\nvoid forward() { launch(); }")
    box.write("launch.cpp", "void launch() {}")
    box.run("sh", "-c", "g++ -fPIC -c launch.cpp && ar rc liblaunch.a launch.o")
    assert fix(box, "make EARLY='-L. -llaunch'")["ids"] == ["module-undefined-symbol"]
    box.run("python", "-c", IMPORT)


def test_the_state_of_thc_is_defined(box, torch):
    write_module(box, "#include <TH.h>\nextern struct THCState* state;\nvoid* copy = state;")
    assert "module-thc-state" in fix(box, "make")["ids"]
    box.run("python", "-c", IMPORT)


def test_what_was_compiled_for_another_pytorch_is_made_again(box, torch):
    write_module(box, "#ifdef OLD\nnamespace c10 { void gone(); }\nvoid f() { c10::gone(); }\n#endif")
    box.run("make", "FLAGS=-DOLD")
    assert "stale-module" in fix(box, f"make && python -c '{IMPORT}'")["ids"]


def test_a_compiler_that_is_newer_than_the_libstdcxx_of_conda_gives_way(box, torch):
    write_module(box, "#include <iostream>\nvoid greet() { std::cout << 1; }")
    box.write("conda/conda-meta/history", "")
    packages = box.dir / "conda/lib/python3/site-packages"
    box.write(packages / "torch/version.py", "")
    (packages / "torch/lib").mkdir()
    (packages / "torch/lib/libc10.so").symlink_to(torch / "lib/libc10.so")
    library = box.run(system_program("g++"), "-print-file-name=libstdc++.so.6").stdout.strip()
    (box.dir / "conda/lib/libstdc++.so.6").symlink_to(library)
    compiler = next(from_testbed("gcc-14").glob("bin/*-g++"))
    assert "module-libstdcxx" in fix(box, "make", env={"TORCH": packages / "torch", "CXX": compiler})["ids"]
    box.run("python", "-c", IMPORT)


def test_a_program_imports_by_name_what_it_loaded_instead_of_falling_back(box, torch):
    box.write("tiny.cpp", MODULE)
    box.write("own/sitecustomize.py", "import builtins\nbuiltins.own = 'customized'\n")
    box.write(
        "main.py",
        "import torch.utils.cpp_extension as e\n"
        "try:\n    e.load('tiny', ['tiny.cpp'])\n    import tiny\n    print('fast and', own)\n"
        "except ImportError as error:\n    print('Falling back to slow code.', error)\n",
    )
    box.env["PYTHONPATH"] = box.dir / "own"
    report = fix(box, "python main.py")
    assert {"torch-load-by-name", "built-at-start-up"} <= set(report["ids"]) and report["ok"]
    assert "fast and customized" in repeat(box, report).stdout


def test_the_matrix_products_of_th_follow_blas(box, torch):
    box.write(
        "products.cpp",
        """
#include <TH/TH.h>
int main() {
  // A has the columns (1, 2), (3, 4) and (5, 6), each with a gap after it.
  float a[] = {1, 2, -1, 3, 4, -1, 5, 6, -1}, c[] = {1, 1, 1, 1}, x[] = {1, -1, 10}, y[3] = {};
  THFloatBlas_gemm('n', 't', 2, 2, 3, 1, a, 3, a, 3, 2, c, 2);
  THFloatBlas_gemv('t', 2, 3, 2, a, 3, x, 2, 0, y, 1);
  printf("%g %g %g %g, %g %g %g", c[0], c[1], c[2], c[3], y[0], y[1], y[2]);
}""",
    )
    libraries = "-L$TORCH/lib -Wl,-rpath,$TORCH/lib -ltorch_cpu -lc10"
    box.shim("run", "--compat", "torch-thc", "--", "sh", "-c", f"g++ -I$TORCH/include products.cpp {libraries}")
    assert box.run("./a.out").stdout == "37 46 46 58, 42 86 130"


def test_a_flood_of_errors_goes_to_a_file(box):
    install(box, toolkit("13.0"))
    box.write("flood.c", "".join(f"#error number {n} {'x' * 1000}\n" for n in range(1000)))
    output = fix(box, "gcc -std=c99 -c flood.c", status=1)["output"]
    assert "number 0 " in output and len(output) < 100_000
    whole = output.split("All of them are in\n")[1].split()[0]
    assert "number 999 " in (box.dir / whole).read_text()
