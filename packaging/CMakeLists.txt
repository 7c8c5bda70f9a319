# The manual is made from the program's own help, so a cross build goes without it.
if(NOT CMAKE_CROSSCOMPILING)
  set(manual "${CMAKE_CURRENT_SOURCE_DIR}/manual")
  add_custom_command(OUTPUT nvcc-shim.1
                     COMMAND sh "${manual}/make-page" "$<TARGET_FILE_DIR:nvcc>/nvcc-shim" nvcc-shim.1
                     DEPENDS nvcc manual/make-page manual/nvcc-shim.1.in VERBATIM)
  add_custom_target(manual ALL DEPENDS nvcc-shim.1)
  install(FILES "${CMAKE_CURRENT_BINARY_DIR}/nvcc-shim.1" DESTINATION share/man/man1 OPTIONAL)
endif()
install(FILES manual/completion.bash DESTINATION share/bash-completion/completions RENAME nvcc-shim)
install(FILES manual/completion.zsh DESTINATION share/zsh/site-functions RENAME _nvcc-shim)

# Whoever links the program anew, as the LGPL allows, needs to know which glibc is in it.
execute_process(COMMAND getconf GNU_LIBC_VERSION OUTPUT_VARIABLE libc OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
configure_file(notices/NOTICE.in NOTICE @ONLY)
install(FILES ../LICENSE "${CMAKE_CURRENT_BINARY_DIR}/NOTICE" DESTINATION share/doc/nvcc-shim)
install(DIRECTORY notices/licenses DESTINATION share/doc/nvcc-shim)

set(CPACK_GENERATOR TGZ DEB RPM)
set(CPACK_PROJECT_CONFIG_FILE "${CMAKE_CURRENT_SOURCE_DIR}/formats.cmake")
set(CPACK_PACKAGE_FILE_NAME "${PROJECT_NAME}-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_PACKAGE_VERSION "${PROJECT_VERSION}")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "${PROJECT_DESCRIPTION}")
set(CPACK_STRIP_FILES ON)
include(CPack)
