find_package(doctest REQUIRED)

add_library(fuzz_targets STATIC fuzz/targets.cpp)
target_link_libraries(fuzz_targets PUBLIC shim_settings)
target_compile_definitions(fuzz_targets PUBLIC TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}")

option(NVCC_SHIM_FUZZ "Build the libFuzzer programs; tests/fuzz/run sets this" OFF)
if(NVCC_SHIM_FUZZ)
  foreach(target tokenisers architectures settings cache binaries lines)
    add_executable(fuzz_${target} fuzz/main.cpp)
    target_compile_definitions(fuzz_${target} PRIVATE FUZZ_TARGET=${target})
    target_link_libraries(fuzz_${target} PRIVATE fuzz_targets -fsanitize=fuzzer)
  endforeach()
endif()

file(GLOB unit_sources CONFIGURE_DEPENDS unit/*.cpp)
add_executable(unit_tests ${unit_sources})
target_link_libraries(unit_tests PRIVATE shim_cli fuzz_targets doctest::doctest)
target_compile_definitions(unit_tests PRIVATE TEST_STAGE="${PROJECT_BINARY_DIR}/stage")
# Optimising test code only costs build time.
target_compile_options(unit_tests PRIVATE -O0)
set_source_files_properties(unit/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_test(NAME unit COMMAND unit_tests)

find_program(PYTEST NAMES pytest-3 pytest DOC "pytest, with pytest-xdist")
add_test(NAME end_to_end COMMAND "${PYTEST}" -q -rs -n auto -p no:cacheprovider "${CMAKE_CURRENT_SOURCE_DIR}/e2e")
set_tests_properties(end_to_end PROPERTIES ENVIRONMENT "NVCC_SHIM_TEST_BUILD=${PROJECT_BINARY_DIR}" TIMEOUT 3600)
