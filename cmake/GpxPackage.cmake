# What is installed beside the targets, and the packages that CPack makes of it all.
include(CMakePackageConfigHelpers)

install(DIRECTORY include/gpx TYPE INCLUDE)
install(FILES CHANGELOG.md LICENSE README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/gpx)
install(EXPORT gpx NAMESPACE gpx:: FILE gpxConfig.cmake DESTINATION ${config_folder})
# Source written for one release builds with every later one.
write_basic_package_version_file(gpxConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/gpxConfigVersion.cmake DESTINATION ${config_folder})

file(RELATIVE_PATH to_headers ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/gpx.pc.in gpx.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/gpx.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()
set(CPACK_GENERATOR TGZ)
find_program(GPX_SHLIBDEPS dpkg-shlibdeps)
if(GPX_SHLIBDEPS)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} gpx gpx /)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The gpx developers" CACHE STRING "The maintainer that the .deb names")
set(CPACK_PACKAGE_DESCRIPTION
  "A C++20 library and tools that run OpenCL kernels and programs on HIP, and compare the runtimes.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "pocl-opencl-icd | opencl-icd")
if(TARGET gpx-clc)
  get_directory_property(llvm DIRECTORY src/compiler DEFINITION GPX_BUILTINS_LLVM)
  string(APPEND CPACK_DEBIAN_PACKAGE_RECOMMENDS ", clang-${llvm}, libclc-${llvm}")
endif()
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libamdhip64-dev, rocm-device-libs")
set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_SOURCE_DIR}/cmake/DebianDepends.cmake)
include(CPack)
