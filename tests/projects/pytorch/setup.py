from setuptools import setup
from torch.utils.cpp_extension import BuildExtension, CUDAExtension

flags = {"cxx": ["-std=c++14"], "nvcc": ["-std=c++14"]}
setup(
    name="extension",
    ext_modules=[CUDAExtension("extension", ["module.cpp", "kernel.cu"], extra_compile_args=flags)],
    cmdclass={"build_ext": BuildExtension},
)
