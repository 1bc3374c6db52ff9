# Run by CPack. Its own search would take in the HIP plugins, and so make ROCm and CUDA required.
if(NOT CPACK_GENERATOR STREQUAL DEB)
  return()
endif()

set(tree ${CPACK_TEMPORARY_DIRECTORY})
file(GLOB programs ${tree}/usr/bin/*)
file(GLOB_RECURSE libraries ${tree}/libgpx*.so ${tree}/gpx-opencl.so)
file(WRITE ${CPACK_TOPLEVEL_DIRECTORY}/debian/control "")
# With this folder, it knows gpx's own libraries for a part of the package.
file(MAKE_DIRECTORY ${tree}/DEBIAN)
execute_process(COMMAND dpkg-shlibdeps --ignore-missing-info -O ${programs} ${libraries}
  WORKING_DIRECTORY ${CPACK_TOPLEVEL_DIRECTORY} OUTPUT_VARIABLE found
  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
file(REMOVE_RECURSE ${tree}/DEBIAN)
string(REPLACE "shlibs:Depends=" "" CPACK_DEBIAN_PACKAGE_DEPENDS "${found}")
