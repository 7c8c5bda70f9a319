# The feature cmake-hook. CMake reads this file when project() starts, after what the project has set before that.

# A compiler that the project names, and that this machine lacks, gives way to the usual one.
foreach(_shim_variable CMAKE_C_COMPILER CMAKE_CXX_COMPILER CMAKE_CUDA_HOST_COMPILER CMAKE_CUDA_COMPILER)
  if(NOT ${_shim_variable})
    continue()
  endif()
  list(GET ${_shim_variable} 0 _shim_named)
  get_filename_component(_shim_found "${_shim_named}" PROGRAM)
  if(EXISTS "${_shim_found}")
    continue()
  elseif(_shim_variable STREQUAL "CMAKE_C_COMPILER")
    get_filename_component(${_shim_variable} cc PROGRAM)
  elseif(_shim_variable STREQUAL "CMAKE_CUDA_COMPILER")
    get_filename_component(${_shim_variable} nvcc PROGRAM)
  else()
    get_filename_component(${_shim_variable} c++ PROGRAM)
  endif()
endforeach()

list(APPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_LIST_DIR}")

# The feature cmake-define. The cache keeps the values for a later run without the shim.
foreach(_shim_definition $ENV{NVCC_SHIM_INTERNAL_CMAKE_DEFINITIONS})
  if(_shim_definition MATCHES "^([^=]+)=(.*)$")
    set("${CMAKE_MATCH_1}" "${CMAKE_MATCH_2}" CACHE STRING "Set by nvcc-shim." FORCE)
  endif()
endforeach()

# NVCC_SHIM_PACKAGE_FOR_glfw=glfw3 finds that package where the project would build its folder glfw, if that is empty.
get_directory_property(_shim_names CACHE_VARIABLES)
if(_shim_names MATCHES "NVCC_SHIM_PACKAGE_FOR_" AND NOT COMMAND _add_subdirectory)
  macro(add_subdirectory _shim_folder)
    get_filename_component(_shim_path "${_shim_folder}" ABSOLUTE)
    get_filename_component(_shim_name "${_shim_path}" NAME)
    if(NVCC_SHIM_PACKAGE_FOR_${_shim_name} AND NOT EXISTS "${_shim_path}/CMakeLists.txt")
      find_package(${NVCC_SHIM_PACKAGE_FOR_${_shim_name}} QUIET)
    else()
      _add_subdirectory("${_shim_folder}" ${ARGN})
    endif()
  endmacro()
endif()

# NVCC_SHIM_IN_PLACE_OF_glfw=glfw3 gives FetchContent a folder that finds that package, in place of its download glfw.
list(FILTER _shim_names INCLUDE REGEX "^NVCC_SHIM_IN_PLACE_OF_")
foreach(_shim_variable ${_shim_names})
  string(REPLACE "NVCC_SHIM_IN_PLACE_OF_" "" _shim_name "${_shim_variable}")
  string(TOUPPER "${_shim_name}" _shim_name)
  set(_shim_folder "${CMAKE_BINARY_DIR}/CMakeFiles/nvcc-shim-packages/${_shim_name}")
  file(WRITE "${_shim_folder}/CMakeLists.txt"
       "set(CMAKE_FIND_PACKAGE_TARGETS_GLOBAL ON)\nfind_package(${${_shim_variable}} QUIET)\n")
  set(FETCHCONTENT_SOURCE_DIR_${_shim_name} "${_shim_folder}" CACHE PATH "Set by nvcc-shim." FORCE)
endforeach()
