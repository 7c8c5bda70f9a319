# The compatibility headers: those written out here, and a namesake of each toolkit header that reaches the runtime's
# types as a neighbour (see cuda_runtime_api.h).
set(headers "${stage}/share/nvcc-shim/legacy")

file(GLOB_RECURSE written RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" CONFIGURE_DEPENDS *.h)
foreach(header IN LISTS written)
  configure_file("${header}" "${headers}/${header}" COPYONLY)
endforeach()

function(add_namesakes epilogue)
  foreach(name IN LISTS ARGN)
    configure_file(namesake.h.in "${headers}/${name}.h" @ONLY)
  endforeach()
endfunction()

add_namesakes(""
  channel_descriptor cuda_device_runtime_api cuda_egl_interop cuda_gl_interop cuda_profiler_api cuda_runtime
  device_functions driver_functions driver_types surface_types texture_types vector_functions
  cuda_bf16 cuda_fp4 cuda_fp6 cuda_fp8 cuda_fp16
  cublas_api cublas_v2 cublasLt cublasXt cusolverDn cusolverMg cusolverRf nvblas)
# nvcc's last pass reads the types without the functions.
add_namesakes([[#include "nvcc_shim/end_fields.h"]] builtin_types)
add_namesakes([[#include "nvcc_shim/cufft_statuses.h"]] cufft cufftw cufftXt)

install(DIRECTORY "${headers}" DESTINATION share/nvcc-shim)
