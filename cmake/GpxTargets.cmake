# How every target is built and where it goes. The build tree has the layout of an installed one,
# so that the library finds its plugins the same way in both.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
# Parsing headers is most of the build, so a target is compiled as one file, and they are read once.
set(CMAKE_UNITY_BUILD ${GPX_UNITY_BUILD})
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
# With so few files, make must not also wait for one static library before it compiles the next.
set(CMAKE_OPTIMIZE_DEPENDENCIES ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
# SDKs live outside the system's library path.
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

set(GPX_SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
set(GPX_PLUGIN_BUILD_DIR ${PROJECT_BINARY_DIR}/lib/gpx)
set(GPX_PLUGIN_INSTALL_DIR ${CMAKE_INSTALL_LIBDIR}/gpx)
# The same in the build tree and in an installed one, from where tests find the programs.
set(GPX_TEST_DIR libexec/gpx-tests)

include(GpxDefineId)
# A plugin fits a core with the same interface, and a cached program one that compiles alike.
gpx_define_id(build_id include/gpx/*.hpp src/hal/*.hpp)
gpx_define_id(compiler_id
  src/base/directives.cpp src/hal/target.cpp
  src/code/*/*.[ch]pp src/compiler/*.[ch]pp src/compiler/*/*.[ch]pp
  src/hal/hidden_arguments.hpp src/hal/image.hpp src/hal/image_words.hpp
  src/compiler/builtins/*.h src/compiler/builtins/*/*
  src/compiler/include/cstdint src/compiler/include/*.h
  src/compiler/include/*/*.h src/compiler/include/*/*/*.h
  backends/opencl/program/*.[ch]pp)

# -O3 takes longer to compile, and makes no call of gpx's faster.
string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

add_library(gpx_internal INTERFACE)
target_include_directories(gpx_internal INTERFACE
  ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/generated)
target_compile_options(gpx_internal INTERFACE
  -Wall -Wextra -Wpedantic -Wconversion -Wsign-conversion -Wnon-virtual-dtor -Wold-style-cast
  $<$<BOOL:${GPX_WARNINGS_AS_ERRORS}>:-Werror>)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # g++ 12 reports overlaps that cannot happen inside std::string (its bug 105329).
  target_compile_options(gpx_internal INTERFACE -Wno-restrict)
elseif(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  # clang 22 reports a deprecated call inside libstdc++ 12's stable_sort.
  target_compile_options(gpx_internal INTERFACE -Wno-deprecated-declarations)
endif()

# Installs a target into a folder of the prefix, from where it finds the libraries.
function(gpx_install target folder)
  cmake_path(ABSOLUTE_PATH folder BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX} OUTPUT_VARIABLE full)
  file(RELATIVE_PATH to_libraries ${full} ${CMAKE_INSTALL_FULL_LIBDIR})
  set_property(TARGET ${target} APPEND PROPERTY INSTALL_RPATH "$ORIGIN/${to_libraries}")
  install(TARGETS ${target} ${ARGN} DESTINATION ${folder})
endfunction()

# An installed gpx gives the target as gpx::NAME.
function(gpx_public_library target name)
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name}
    VERSION ${PROJECT_VERSION} SOVERSION ${GPX_SOVERSION})
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  gpx_install(${target} ${CMAKE_INSTALL_LIBDIR} EXPORT gpx)

  # In a build tree, whatever links it also needs the plugins built, which themselves link it.
  add_library(${target}_with_plugins INTERFACE)
  target_link_libraries(${target}_with_plugins INTERFACE ${target})
  add_dependencies(${target}_with_plugins gpx_plugins)
  add_library(gpx::${name} ALIAS ${target}_with_plugins)
endfunction()

add_custom_target(gpx_plugins)

# A plugin or helper program, which the library looks for in gpx/ beside itself.
function(gpx_private_target target)
  set_target_properties(${target} PROPERTIES PREFIX ""
    LIBRARY_OUTPUT_DIRECTORY ${GPX_PLUGIN_BUILD_DIR}
    RUNTIME_OUTPUT_DIRECTORY ${GPX_PLUGIN_BUILD_DIR})
  target_link_libraries(${target} PRIVATE gpx_compiler gpx)
  # It finds gpx's other files through the loaded libgpx, even if it calls nothing there.
  target_link_options(${target} PRIVATE LINKER:--no-as-needed)
  gpx_install(${target} ${GPX_PLUGIN_INSTALL_DIR})
  add_dependencies(gpx_plugins ${target})
endfunction()

# A library that an OpenCL loader opens. It exports one function, and is never unloaded, since its
# exit handlers and callbacks outlive a loader's dlclose.
function(gpx_opencl_driver target folder)
  target_include_directories(${target} SYSTEM PRIVATE ${OpenCL_INCLUDE_DIR})
  target_link_libraries(${target} PRIVATE Threads::Threads)
  target_link_options(${target} PRIVATE
    LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/opencl-driver.map LINKER:-z,nodelete)
  gpx_install(${target} ${folder})
endfunction()
