"""Texture references and symbols named by a string. tests/gpu-proof runs the same programs on a GPU."""

import re
import shutil

import pytest
from harness import REPOSITORY, toolkit, usual_toolkit

TEXTURES = REPOSITORY / "tests/projects/textures"
SYMBOLS = REPOSITORY / "tests/projects/symbols"
BOTH = "texture-references,symbol-names"
STRICT = ["-Werror=all-warnings", "-Xcompiler=-Wall,-Wextra,-Werror"]


def use(box, version, features=BOTH):
    box.env["NVCC_SHIM_COMPAT"] = features
    return box.use(toolkit(version) if version == "11.8" else usual_toolkit(version))


def instructions(box, version, source, pattern):
    """What `pattern` finds in the PTX of one of the sample programs."""
    use(box, version)
    box.nvcc("-arch=sm_80", "-w", "-ptx", TEXTURES / source, "-o", "out.ptx")
    return sorted(re.findall(pattern, (box.dir / "out.ptx").read_text()))


def test_every_fetch_is_the_instruction_of_cuda_11_on_the_same_texture(box):
    # The type of the result is left out: CUDA 11 takes a normalized float as an integer with the same bits.
    pattern = r"\b((?:tex|tld4)\.\S+)\.v4\.\w+\.(\w+)\s+\{[^}]*\}, \[(\w+)"
    expected = instructions(box, "11.8", "fetches.cu", pattern)
    assert len(expected) > 150
    assert instructions(box, "13.2", "fetches.cu", pattern) == expected


def test_every_surface_has_the_geometry_of_cuda_11(box):
    pattern = r"\b(suld|sust)\.b\.(\w+)\.\S*(trap|clamp|zero)\s.*\[(\w+)"
    expected = set(instructions(box, "11.8", "surfaces.cu", pattern))
    assert len(expected) == 2 * 7 * 3
    assert set(instructions(box, "12.0", "surfaces.cu", pattern)) == expected


@pytest.mark.parametrize(("version", "flags"), [("12.0", ["-std=c++03"]), ("13.2", ["-rdc=true"])])
def test_binds_settings_and_names_reach_the_driver_and_the_runtime(box, version, flags):
    use(box, version)
    source = TEXTURES / "mocked.cu"
    mocked = [f"-Xlinker=--wrap={name}" for name in set(re.findall(r"__wrap_(\w+)", source.read_text()))]
    box.nvcc("-arch=sm_80", "--keep", *STRICT, *flags, *mocked, source)
    (name,) = re.findall(r"\.texref (\w+);", (box.dir / "mocked.ptx").read_text())
    texture_calls = [f"bind {name}", "filter 0", "launch", "filter 1", "launch", "filter 0", "launch"]
    symbols = ["weights", "weights", "weights", "pointer", "unknown"]
    assert box.run("./a.out").stdout.splitlines() == texture_calls + symbols


def test_a_project_of_several_files_and_languages_with_legacy(box):
    use(box, "13.2")
    shutil.copytree(TEXTURES / "files", box.dir, dirs_exist_ok=True)
    box.shim("run", "--legacy", "--", "make", "NVCCFLAGS=-rdc=true")
    assert "libcuda.so" not in box.run("readelf", "-d", "app").stdout


def test_a_texture_is_found_by_name_in_a_program_that_gcc_links(box):
    # The runtime of CUDA 13 needs the C++ library.
    use(box, toolkit("12.4").version, "texture-references")
    box.nvcc("-c", SYMBOLS / "references.cu", env={"NVCC_SHIM_COMPAT": None}, status="fails")
    box.shim("run", "--", "sh", "-c", f"nvcc -c {SYMBOLS}/references.cu && gcc references.o -lcudart_static")
    assert box.run("./a.out").stdout == "ok\n"


@pytest.mark.parametrize("version", ["11.8", "13.2"])
def test_every_symbol_call_takes_a_name(box, version):
    use(box, version, "symbol-names")
    box.nvcc("-arch=sm_80", "--default-stream=per-thread", *STRICT, "-c", SYMBOLS / "names.cu", SYMBOLS / "from_c.c")
    needed = box.run("nm", "-u", "names.o").stdout
    assert "cudaMemcpyToSymbol_ptds" in needed
    assert "nvccShim" not in needed
    calls = set(re.findall(r"cuda(\w*Symbol\w*)\(", (SYMBOLS / "names.cu").read_text()))
    stand_ins = box.run("nm", "-C", "names.o").stdout
    assert len(calls) == 12
    assert [call for call in calls if f"nvccShim{call}(" not in stand_ins] == []


def test_forms_that_cuda_11_lacks_do_not_compile(box):
    use(box, "13.2")
    forms = ["tex1Dfetch(doubles, 0)", "tex1Dfetch(triples, 0)", "tex1Dfetch(wide, 0)", "tex2D(line, 0, 0)"]
    forms += ["surf1Dread<float3>(strip, 0)", "surf2Dread<float>(strip, 0, 0)"]
    box.write(
        "k.cu",
        "texture<double> doubles; texture<float3> triples; texture<int, 1, cudaReadModeNormalizedFloat> wide;"
        "texture<float> line; surface<void, 1> strip;\n"
        + "".join(f"__global__ void k{i}() {{ {form}; }}\n" for i, form in enumerate(forms)),
    )
    errors = box.nvcc("-ptx", "k.cu", status="fails").output
    for line in range(2, 2 + len(forms)):
        assert f"k.cu({line}): error" in errors or f"at line {line} of k.cu" in errors


def test_host_files_keep_their_own_headers_and_need_no_runtime(box):
    use(box, "13.2")
    names = ["cuda_runtime", "texture_types", "surface_functions"]
    for name in names:
        box.write(f"own/{name}.h", f"enum {{ own_{name} }};\n")
    includes = "".join(f"#include <{name}.h>\n" for name in names)
    box.write("own.c", includes + f"int main(void) {{ return {' + '.join(f'own_{name}' for name in names)}; }}\n")
    box.write("types.c", "#include <cuda_runtime.h>\nint main(void) { return sizeof(struct textureReference); }\n")
    gcc = "gcc -std=gnu89 -Wall -Wextra -Werror"
    box.shim("run", "--", "sh", "-c", f'{gcc} -Iown own.c && {gcc} -I"$CUDA_HOME/include" types.c')
    size_on_cuda_11 = 124
    box.run("./a.out", status=size_on_cuda_11)
