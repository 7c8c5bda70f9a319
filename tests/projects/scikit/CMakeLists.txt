cmake_minimum_required(VERSION 3.18)
project(app LANGUAGES CXX CUDA)
find_package(CUDAToolkit REQUIRED)

add_executable(app main.cpp kernel.cu)
target_link_libraries(app PRIVATE CUDA::cudart_static)
install(TARGETS app DESTINATION app)
