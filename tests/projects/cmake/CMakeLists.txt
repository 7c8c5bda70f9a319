cmake_minimum_required(VERSION 3.18)
project(app LANGUAGES CXX CUDA)
option(FIND_TOOLKIT "Use find_package(CUDAToolkit)" ON)

add_executable(app main.cpp kernel.cu twice.cu)
set_target_properties(app PROPERTIES CUDA_SEPARABLE_COMPILATION ON)

if(FIND_TOOLKIT)
  find_package(CUDAToolkit REQUIRED)
  set_target_properties(app PROPERTIES CUDA_RUNTIME_LIBRARY Shared)
  target_link_libraries(app PRIVATE CUDA::cudart)
else()
  target_include_directories(app PRIVATE ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES})
endif()
