"""Source that fails for its age: `fix` turns on the feature that it needs, and no other."""

import pytest
from fixing import fix, install
from harness import from_testbed, newest, toolkit

NVCC = "nvcc -c k.cu"


@pytest.mark.parametrize(
    ("source", "script", "features"),
    [
        ("texture<float> t;\n__global__ void k(float* p) { *p = tex1Dfetch(t, 0); }", NVCC, "texture-references"),
        ('__device__ int w;\nvoid f(int* p) { cudaMemcpyToSymbol("w", p, 4); }', NVCC, "symbol-names"),
        (
            "float f(int* p) { std::sort(p, p); std::stringstream s; return FLT_MAX; }",
            NVCC,
            "include:cfloat,include:algorithm,include:sstream",
        ),
        ("__device__ int f(float x) { return mulhi(float2int(saturate(x)), 2u); }", NVCC, "old-intrinsics"),
        ("#include <cuda/std/cstddef>\ncuda::std::array<int, 2> a;", NVCC, "include:cuda/std/array"),
        (
            "#include <thrust/execution_policy.h>\nint* f(int* p) { return thrust::max_element(thrust::seq, p, p); }",
            NVCC,
            "include:thrust/extrema.h",
        ),
        ("#include <cub/util_type.cuh>\nint n = sizeof(cub::WarpScan<int>);", NVCC, "include:cub/warp/warp_scan.cuh"),
        ("#include <thrust/functional.h>\nthrust::identity<int> f;", NVCC, "thrust-names"),
        ("#include <cub/thread/thread_operators.cuh>\ncub::Max f;", NVCC, "cub-names"),
        ("#include <cudaTypedefs.h>\nPFN_cuTensorMapEncodeTiled f;", NVCC, "driver-typedefs"),
        ("__global__ void k(double4* p) { p->x = 1; }", "nvcc -Werror all-warnings -c k.cu", "deprecations"),
        ('__global__ void k() { asm("wgmma.fence.sync.aligned;"); }', "nvcc -arch=sm_90a -c k.cu", "specific-arch"),
        ("int calls;\nvoid f() { ++calls; }", "nvcc -c k.cu && g++ -shared k.o -o libk.so", "pic"),
    ],
    ids=lambda value: value if len(value) < 40 and " " not in value else "",
)
def test_the_feature_for_cuda_source(box, source, script, features):
    install(box, newest(13))
    box.write("k.cu", source)
    assert set(fix(box, script)["settings"]["compat"].split(",")) == set(features.split(","))


def test_a_host_file_gets_its_include_and_the_c_file_beside_it_is_unharmed(box):
    install(box, newest(13))
    box.write("m.cpp", "int largest() { return std::numeric_limits<int>::max(); }")
    box.write("c.c", "int limits;")
    for script in ("gcc -c m.cpp c.c", "ccache g++ -c m.cpp", "$CXX -c m.cpp", "nvcc -c m.cpp c.c"):
        report = fix(box, script, "--fresh", env={"CXX": "/usr/bin/g++"})
        assert report["settings"] == {"compat": "include:limits"}, script


def test_wrappers_of_host_compilers_do_not_start_one_another(box):
    install(box, newest(13))
    box.write("m.cpp", "float f = FLT_MAX;")
    box.env["PATH"] = f"/usr/lib/ccache:{box.env['PATH']}"
    run = "nvcc-shim run --compat include:cfloat --"
    box.run("sh", "-c", f"ulimit -t 60; {run} {run} g++ -c m.cpp && {run} nvcc -c k.cu")
    # A build tree may have stored a wrapper's path. Outside the build, it adds nothing.
    wrapper = box.run("sh", "-c", f"{run} sh -c 'command -v g++'").stdout.strip()
    assert "FLT_MAX" in box.run(wrapper, "-c", "m.cpp", status=1).stderr


def test_old_c_on_gcc_14(box):
    install(box, newest(13))
    box.write("m.c", "main() { return twice(0); }\nint twice(int n) { return 2 * n; }")
    compiler = from_testbed("gcc-14") / "bin/x86_64-conda-linux-gnu-gcc"
    assert fix(box, "$CC m.c && ./a.out", env={"CC": compiler})["settings"] == {"compat": "old-c"}


def test_a_library_function_with_no_equivalent_leads_to_a_toolkit_that_has_it(box):
    install(box, newest(13), toolkit("12.9"))
    box.write("k.cu", "#include <cub/grid/grid_barrier.cuh>\ncub::GridBarrier barrier;")
    assert fix(box, NVCC)["settings"] == {"toolkit": str(toolkit("12.9").root)}
