cmake_minimum_required(VERSION 3.18)
project(nvcc-shim VERSION 0.3.0 LANGUAGES CXX
        DESCRIPTION "A drop-in nvcc that repairs the command line and picks the CUDA toolkit and host compiler")

option(BUILD_TESTING "Build the tests" ON)
option(NVCC_SHIM_STATIC "Link a fully static program, which starts fastest and runs on any Linux" ON)
option(NVCC_SHIM_WERROR "Treat compiler warnings as errors" OFF)

if(CMAKE_INSTALL_PREFIX_INITIALIZED_TO_DEFAULT)
  set(CMAKE_INSTALL_PREFIX /opt/nvcc-shim CACHE PATH "Install prefix" FORCE)
endif()
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG" CACHE STRING "Flags for release builds" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-Wall -Wextra -Wshadow -Wconversion $<$<BOOL:${NVCC_SHIM_WERROR}>:-Werror>)

add_subdirectory(src)
add_subdirectory(packaging)
if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
