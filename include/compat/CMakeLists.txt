# The compatibility headers, one folder for each feature. Those of the `legacy` setting have a place of their own.
add_subdirectory(legacy)

set(headers "${stage}/share/nvcc-shim/compat")
file(GLOB_RECURSE written RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" CONFIGURE_DEPENDS */*)
list(FILTER written EXCLUDE REGEX "^legacy/|CMakeLists.txt$")
file(MAKE_DIRECTORY "${headers}")
foreach(header IN LISTS written)
  configure_file("${header}" "${headers}/${header}" COPYONLY)
endforeach()
install(DIRECTORY "${headers}" DESTINATION share/nvcc-shim)
