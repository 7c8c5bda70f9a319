cmake_minimum_required(VERSION 3.10)
project(app LANGUAGES C CXX)
find_package(CUDA REQUIRED)

cuda_add_executable(app main.cpp kernel.cu OPTIONS -gencode arch=compute_30,code=sm_30)
