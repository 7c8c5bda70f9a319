set(Boost_USE_STATIC_LIBS ${NVCC_SHIM_STATIC})
find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS program_options filesystem)
find_package(nlohmann_json 3.9 REQUIRED)
# Only the headers of spdlog and fmt: the targets of their packages would link shared libraries.
find_path(SPDLOG_INCLUDE_DIR spdlog/logger.h REQUIRED)
find_path(FMT_INCLUDE_DIR fmt/core.h REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

# One library a folder. Each may include only the folders before it; tests/e2e/test_project.py checks that.
set(layer_below "")
set(CMAKE_OPTIMIZE_DEPENDENCIES ON)  # Lets make compile several folders at once.
foreach(folder text os cuda inspect advice cmdline compat repair toolkits views settings driver launch mend cli)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${folder}/*.cpp")
  add_library(shim_${folder} STATIC ${sources})
  target_link_libraries(shim_${folder} PUBLIC ${layer_below})
  set(layer_below shim_${folder})
endforeach()
target_include_directories(shim_text PUBLIC "${PROJECT_SOURCE_DIR}/include")
target_include_directories(shim_text SYSTEM PUBLIC "${FMT_INCLUDE_DIR}" "${SPDLOG_INCLUDE_DIR}")
target_compile_definitions(shim_text PUBLIC NVCC_SHIM_VERSION="${PROJECT_VERSION}")
target_link_libraries(shim_text PUBLIC nlohmann_json::nlohmann_json)
target_include_directories(shim_os SYSTEM PRIVATE "${XXHASH_INCLUDE_DIR}")
target_link_libraries(shim_os PUBLIC Boost::filesystem)
target_link_libraries(shim_settings PUBLIC Boost::program_options)
# These two compile fmt's implementation, which the files around them only declare.
set_source_files_properties(text/format.cpp os/messages.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_source_files_properties(os/messages.cpp PROPERTIES COMPILE_DEFINITIONS FMT_HEADER_ONLY)

add_executable(nvcc main.cpp)
target_link_libraries(nvcc PRIVATE shim_cli)
target_link_options(nvcc PRIVATE $<$<BOOL:${NVCC_SHIM_STATIC}>:-static>)

# The build tree has the layout of an installation, so that the program works from there.
set(stage "${PROJECT_BINARY_DIR}/stage")
set_target_properties(nvcc PROPERTIES RUNTIME_OUTPUT_DIRECTORY "$<1:${stage}/bin>")
file(MAKE_DIRECTORY "${stage}/bin" "${stage}/share/nvcc-shim")
file(CREATE_LINK bin/nvcc "${stage}/nvcc" SYMBOLIC)
file(CREATE_LINK nvcc "${stage}/bin/nvcc-shim" SYMBOLIC)
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/kernels" "${stage}/share/nvcc-shim/kernels" SYMBOLIC)

install(CODE [[
  set(bin "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/bin")
  if(EXISTS "${bin}/nvcc" AND (EXISTS "${bin}/nvcc.profile" OR NOT EXISTS "${bin}/nvcc-shim"))
    message(FATAL_ERROR "${bin}/nvcc is not the shim and would be overwritten. Choose a prefix such as /opt/nvcc-shim.")
  endif()
]])
install(TARGETS nvcc RUNTIME DESTINATION bin)
install(FILES "${stage}/nvcc" DESTINATION .)
install(FILES "${stage}/bin/nvcc-shim" DESTINATION bin)
install(DIRECTORY "${PROJECT_SOURCE_DIR}/kernels" DESTINATION share/nvcc-shim)
add_subdirectory(../include/compat compat_headers)
