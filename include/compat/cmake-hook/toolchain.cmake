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
