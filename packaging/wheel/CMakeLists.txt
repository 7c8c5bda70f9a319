# The wheel: a whole prefix in libexec, where its bin/nvcc can replace no real one, and nvcc-shim in bin.
# Each symlink becomes a copy. The nvcc at the prefix's top is worth its size: pip removes only those directories that
# directly hold a file.
cmake_minimum_required(VERSION 3.18)
project(nvcc-shim-wheel LANGUAGES NONE)

set(NVCC_SHIM_FINISHED_BUILD "" CACHE PATH "A build to pack instead of compiling")
set(prefix "${SKBUILD_DATA_DIR}/libexec/nvcc-shim")

install(CODE "set(CMAKE_INSTALL_PREFIX [[${prefix}]])")
if(NVCC_SHIM_FINISHED_BUILD)
  install(SCRIPT "${NVCC_SHIM_FINISHED_BUILD}/cmake_install.cmake")
else()
  add_subdirectory(../.. shim)
endif()

install(PROGRAMS "${prefix}/bin/nvcc" DESTINATION "${SKBUILD_SCRIPTS_DIR}" RENAME nvcc-shim)
