# The compatibility headers, one folder for each feature. Those of the `legacy` setting have a place of their own.
add_subdirectory(legacy)

set(headers "${stage}/share/nvcc-shim/compat")
file(GLOB_RECURSE written RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" CONFIGURE_DEPENDS */*)
list(FILTER written EXCLUDE REGEX "^legacy/|CMakeLists.txt$|[.]in$")
file(MAKE_DIRECTORY "${headers}")
foreach(header IN LISTS written)
  configure_file("${header}" "${headers}/${header}" COPYONLY)
endforeach()

# Headers whose contents the runtime's header has absorbed.
foreach(name
    device_double_functions.hpp device_functions.hpp device_functions_decls.h math_functions.hpp
    math_functions_dbl_ptx1.h math_functions_dbl_ptx3.h math_functions_dbl_ptx3.hpp sm_11_atomic_functions.h
    sm_12_atomic_functions.h sm_13_double_functions.h surface_indirect_functions.hpp texture_indirect_functions.hpp)
  configure_file(old-names/absorbed.h.in "${headers}/old-names/${name}" @ONLY)
endforeach()

function(add_stand_ins contents)
  foreach(name IN LISTS ARGN)
    configure_file(samples-helpers/stand_in.h.in "${headers}/samples-helpers/${name}" @ONLY)
  endforeach()
endfunction()

add_stand_ins(checks.h helper_cuda.h)
add_stand_ins(functions.h helper_functions.h helper_image.h)
add_stand_ins(old_sdk.h cutil.h)
add_stand_ins(old_sdk_inline.h cutil_inline.h cutil_inline_runtime.h)
add_stand_ins(options.h helper_string.h)
add_stand_ins(timers.h helper_timer.h)
add_stand_ins(vector_math.h helper_math.h cutil_math.h)

install(DIRECTORY "${headers}" DESTINATION share/nvcc-shim)
