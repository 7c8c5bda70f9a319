find_package(doctest REQUIRED)

file(GLOB unit_sources CONFIGURE_DEPENDS unit/*.cpp)
add_executable(unit_tests ${unit_sources})
target_link_libraries(unit_tests PRIVATE shim_app_commands doctest::doctest)
target_compile_definitions(unit_tests PRIVATE TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}")
# Optimising test code only costs build time.
target_compile_options(unit_tests PRIVATE -O0)
set_source_files_properties(unit/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_test(NAME unit COMMAND unit_tests)

find_program(PYTEST NAMES pytest-3 pytest DOC "pytest, with pytest-xdist")
add_test(NAME end_to_end COMMAND "${PYTEST}" -q -rs -n auto -p no:cacheprovider "${CMAKE_CURRENT_SOURCE_DIR}/e2e")
set_tests_properties(end_to_end PROPERTIES ENVIRONMENT "NVCC_SHIM_TEST_BUILD=${PROJECT_BINARY_DIR}" TIMEOUT 3600)
