"""`fix` builds source that uses what CUDA and its libraries have dropped. tests/gpu-proof runs the programs."""

import re
import shutil

import pytest
from fixing import fix, install
from harness import REPOSITORY, from_testbed, toolkit

OLD_CODE = REPOSITORY / "tests/projects/old_code"
WAITS = "__global__ void child() {}\n__global__ void parent() { child<<<1, 1>>>(); cudaDeviceSynchronize(); }\n"


def add_libraries(box):
    """PyTorch brings cuSPARSE and cuDNN. Returns the folder of cuDNN's headers."""
    nvidia = next(from_testbed("torch-2.11").glob("lib/*/site-packages/nvidia"))
    libraries = box.dir.parent / "libraries"
    libraries.mkdir()
    for file in [*nvidia.glob("cu13/lib/libcusparse.so.*"), *nvidia.glob("cudnn/lib/libcudnn.so.*")]:
        (libraries / file.stem).symlink_to(file)
    box.env["CPATH"] = f"{nvidia}/cu13/include:{nvidia}/cudnn/include"
    box.env["LIBRARY_PATH"] = str(libraries)
    box.env["LD_LIBRARY_PATH"] = f"{nvidia}/cu13/lib:{nvidia}/cudnn/lib"
    return nvidia / "cudnn/include"


@pytest.mark.parametrize("source", sorted(path.name for path in OLD_CODE.glob("*.c*")))
def test_a_program_that_checks_itself(box, source):
    install(box, toolkit("13.0"))
    if source.endswith(".cpp"):
        add_libraries(box)
    shutil.copytree(OLD_CODE, box.dir, dirs_exist_ok=True)
    text = (box.dir / source).read_text()
    command = re.search("Build: (.*)", text)[1]
    # The testbed's CUDA 13 has no stub of the driver. That of 11.8 has the old symbols, and lacks the newest.
    stub = f"{toolkit('11.8').root}/lib64/stubs/libcuda.so"
    for symbol in ["cuGetProcAddress_v2", "cuGraphAddNode", "cuMemcpyBatchAsync", "cuMemcpy3DBatchAsync"]:
        stub += f",--defsym={symbol}=main"
    report = fix(box, command.replace("-lcuda ", f"-Xlinker {stub} "))
    assert set(re.search("Mended by: (.*)", text)[1].split()) <= set(report["ids"])
    if "no-gpu" in text:
        assert box.run("./app", "-no-gpu").stdout == "ok\n"


def test_the_libraries_old_calls_in_strict_c(box):
    box.use(toolkit("13.0"))
    add_libraries(box)
    box.write("k.c", "#include <cudnn.h>\n#include <cusparse.h>\n#include <cutil_inline.h>\nint k;\n")
    features = {"NVCC_SHIM_COMPAT": "cusparse-names,cudnn-names,samples-helpers,old-names,pointer-attributes"}
    box.nvcc("-Xcompiler=-std=gnu89,-Wall,-Wextra,-Werror", "-c", "k.c", env=features | {"NVCC_SHIM_LEGACY": "1"})


def test_restored_constants_have_the_values_of_cuda_11(box):
    names = """CU_TARGET_COMPUTE_20 CU_TARGET_COMPUTE_21 CU_DEVICE_ATTRIBUTE_CAN_USE_STREAM_MEM_OPS
        CU_DEVICE_ATTRIBUTE_CAN_USE_64_BIT_STREAM_MEM_OPS_V2 CU_DEVICE_ATTRIBUTE_CAN_USE_STREAM_WAIT_VALUE_NOR_V2
        cudaDevAttrCooperativeMultiDeviceLaunch CUSPARSE_MV_ALG_DEFAULT CUSPARSE_COOMV_ALG CUSPARSE_CSRMV_ALG1
        CUSPARSE_CSRMV_ALG2 CUSPARSE_MM_ALG_DEFAULT CUSPARSE_COOMM_ALG1 CUSPARSE_COOMM_ALG2 CUSPARSE_COOMM_ALG3
        CUSPARSE_CSRMM_ALG1 CUFFT_INCOMPLETE_PARAMETER_LIST CUFFT_PARSE_ERROR CUFFT_LICENSE_ERROR"""
    headers = "".join(f"#include <{name}.h>\n" for name in ["stdio", "cuda", "cuda_runtime", "cufft", "cusparse"])
    body = "".join(f'printf("{name} %d\\n", {name});\n' for name in names.split())
    box.write("k.c", f"{headers}int main(void) {{\n{body}}}\n")
    box.run("gcc", "-w", f"-I{toolkit('11.8').root}/include", "k.c", "-o", "old")
    box.use(toolkit("13.0"))
    add_libraries(box)
    box.nvcc("k.c", "-o", "new", env={"NVCC_SHIM_COMPAT": "cusparse-names,old-names", "NVCC_SHIM_LEGACY": "1"})
    assert box.run("./new").stdout == box.run("./old").stdout


def test_modern_half_floats_keep_their_meaning(box):
    install(box, toolkit("13.0"))
    box.write("k.cu", "#include <cuda_fp16.h>\n__global__ void k(half* p, short n) { *p = __float2half_rn(n); }\n")
    assert fix(box, "nvcc -arch=sm_90 -c k.cu")["ids"] == []


def test_a_function_that_the_project_defines_twice_stays_an_error(box):
    install(box, toolkit("13.0"))
    box.write("k.cu", "__device__ void twice() {}\n__device__ void twice() {}\n")
    assert "own-function" not in fix(box, "nvcc -std=c++17 -c k.cu", status=2)["ids"]


def test_a_real_helper_header_comes_before_the_stand_in(box):
    box.use(toolkit("13.0"))
    box.write("own/helper_math.h", "enum { kOwn };\n")
    box.write("k.cpp", "#include <helper_math.h>\n#include <helper_timer.h>\nint own = kOwn;\n")
    box.nvcc("-Iown", "-c", "k.cpp", env={"NVCC_SHIM_COMPAT": "samples-helpers"})


def test_a_kernel_waits_for_its_children_only_on_older_gpus(box):
    install(box, toolkit("13.0"))
    box.write("k.cu", WAITS)
    assert "cudaStreamTailLaunch" in str(fix(box, "nvcc -rdc=true -arch=sm_90 -c k.cu", status=1))
    assert "waiting-kernels" in fix(box, "nvcc -rdc=true -arch=sm_86 -c k.cu", "--gpus=8.6")["ids"]


@pytest.mark.parametrize(
    ("version", "name", "cause", "advice"),
    [
        ("13.0", "cusparseScsrsm2_solve", "name-of-older-release", "11.8"),
        ("13.0", "cusparseScsric0", "name-of-older-release", "CUDA 10.2 or older"),
        ("13.0", "nppiFilterBox_8u_C1R", "name-of-older-release", "12.9"),
        ("12.4", "cudaMemcpyBatchAsync", "name-of-newer-release", "13.0"),
    ],
)
def test_the_advice_names_a_release_that_has_the_name(box, version, name, cause, advice):
    install(box, toolkit(version))
    box.env["NVCC_SHIM_DRIVER"] = "13.0"
    box.write("k.c", f"void* function = {name};\n")
    (finding,) = fix(box, "gcc -c k.c", status=1)["findings"]
    assert finding["id"] == cause and advice in str(finding)


@pytest.mark.parametrize(
    ("use", "advice"),
    [
        ("#include <cub/util_type.cuh>\ncub::GridBarrier b;", "12.9"),
        ("#include <cub/util_type.cuh>\ncub::IteratorTexRef<int> i;", "CUDA 11.2 or older"),
        ("#include <thrust/version.h>\n#include <thrust/pair.h>\nthrust::nonsense n;", None),
    ],
    ids=["of 12", "of 11", "of none"],
)
def test_a_toolkit_is_offered_for_thrust_and_cub_only_if_it_has_the_name(box, use, advice):
    install(box, toolkit("13.0"))
    box.write("k.cu", use + "\n")
    findings = fix(box, "nvcc -std=c++17 -c k.cu", status=2)["findings"]
    assert advice in str(findings) if advice else findings == []


@pytest.mark.parametrize(("version", "name"), [("12.4", "sort"), ("12.4", "device_vector"), ("13.0", "plus")])
def test_a_name_that_every_thrust_has_is_no_reason_for_another_toolkit(box, version, name):
    install(box, toolkit(version))
    box.write("k.cpp", f"#include <thrust/version.h>\nnamespace thrust {{}}\nusing thrust::{name};\n")
    assert fix(box, "nvcc -c k.cpp")["ids"] == ["missing-include"]


def test_no_toolkit_is_offered_for_a_name_that_none_has(box):
    install(box, toolkit("13.0"))
    box.write("k.c", "void* function = cusparseSnonsense;\n")
    assert fix(box, "gcc -c k.c", status=1)["ids"] == []


@pytest.mark.parametrize(
    ("cause", "source"),
    [
        ("bundled-cub", "#define CUB_NS_PREFIX\n#include <thrust/version.h>\n#if THRUST_VERSION\n"
         "#include <thrust/iterator/iterator_facade.h>\n#endif\n"),
        ("libcudacxx-names", "#include <cuda/std/cstddef>\n_LIBCUDACXX_BEGIN_NAMESPACE_STD\nsize_t n;\n"
         "_LIBCUDACXX_END_NAMESPACE_STD\nauto* p = &cuda::std::n;\n"),
        ("macro-breaks-library", "#define first(a, b) a\n#include <cuda/std/utility>\nint n = first(1, 2);\n"),
    ],
)  # fmt: skip
def test_clashes_with_thrust_and_its_relatives(box, cause, source):
    install(box, toolkit("13.2"))
    box.write("k.cu", source)
    assert fix(box, "nvcc -c k.cu")["ids"] == [cause]


def test_libraries_that_were_split_up_or_removed(box):
    install(box, toolkit("13.0"))
    box.write("main.c", "int part(void);\nint main(void) { return part() - 7; }\n")
    box.write("part.c", "int part(void) { return 7; }\n")
    box.run("sh", "-c", "gcc -shared part.c -o libnppig.so && gcc -shared -x c /dev/null -o empty")
    for part in ["c", "ial", "icc", "idei", "if", "im", "ist", "isu", "itc"]:
        (box.dir / f"libnpp{part}.so").symlink_to("empty")
    assert "old-libraries" in fix(box, "gcc main.c -L. -lnppi -lcublas_device -Wl,-rpath=$PWD -o app")["ids"]
    box.run("./app")


def test_cmake_reads_the_version_of_cudnn_as_text(box):
    install(box, toolkit("13.0"))
    headers = add_libraries(box)
    box.env["CONDA_PREFIX"] = str(headers.parent)
    box.write(
        "CMakeLists.txt",
        f"cmake_minimum_required(VERSION 3.16)\nproject(p NONE)\nfind_path(DNN cudnn.h PATHS {headers})\n"
        'file(STRINGS ${DNN}/cudnn.h line REGEX "define CUDNN_MAJOR 9")\n'
        'if(NOT line)\n  message(FATAL_ERROR "cuDNN is too old")\nendif()\n',
    )
    assert "cudnn-version" in fix(box, "cmake -B b")["ids"]
