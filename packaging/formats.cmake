# CPack reads this once for each format.

set(CPACK_PACKAGE_VENDOR "The nvcc-shim authors")
set(CPACK_PACKAGING_INSTALL_PREFIX /opt/nvcc-shim)
set(description "Installs to /opt/nvcc-shim and leaves every real nvcc as it is.
To use it, put /opt/nvcc-shim/bin first on PATH.")

if(CPACK_GENERATOR STREQUAL TGZ)
  # One directory without a version, so that unpacking in /opt gives /opt/nvcc-shim.
  set(CPACK_PACKAGING_INSTALL_PREFIX /nvcc-shim)
  set(CPACK_INCLUDE_TOPLEVEL_DIRECTORY OFF)
elseif(CPACK_GENERATOR STREQUAL DEB)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_MAINTAINER "${CPACK_PACKAGE_VENDOR}")
  set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "${description}")
  set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA "${CMAKE_CURRENT_LIST_DIR}/prerm")
  set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
elseif(CPACK_GENERATOR STREQUAL RPM)
  set(CPACK_RPM_FILE_NAME RPM-DEFAULT)
  set(CPACK_RPM_PACKAGE_DESCRIPTION "${description}")
  set(CPACK_RPM_PACKAGE_GROUP Development/Tools)
  set(CPACK_RPM_PACKAGE_LICENSE "MIT AND BSL-1.0 AND BSD-2-Clause AND Zlib AND LGPL-2.1-or-later AND GPL-3.0-or-later WITH GCC-exception-3.1")
  set(CPACK_RPM_PRE_UNINSTALL_SCRIPT_FILE "${CMAKE_CURRENT_LIST_DIR}/prerm")
  set(CPACK_RPM_EXCLUDE_FROM_AUTO_FILELIST_ADDITION /opt)
  # `rpm --prefix` could aim bin/nvcc at a toolkit.
  set(CPACK_PACKAGE_RELOCATABLE OFF)
  # Old releases of rpm cannot read zstd.
  set(CPACK_RPM_COMPRESSION_TYPE gzip)
  # Nothing outside the prefix, and no name of the machine that built it.
  set(CPACK_RPM_SPEC_MORE_DEFINE "%define _build_id_links none\n%define _buildhost localhost")
endif()
