# The simulated AMD GPU of docs/simulator.md. It uses nothing of gpx's, so it also builds alone.
cmake_minimum_required(VERSION 3.22)
project(amd_sim LANGUAGES CXX)

find_package(Threads REQUIRED)
find_path(AMD_SIM_HSA_INCLUDE_DIR hsa/amd_hsa_queue.h HINTS ${rocm_hints} PATH_SUFFIXES include)
find_path(AMD_SIM_DRM_INCLUDE_DIR amdgpu.h PATH_SUFFIXES libdrm)
if(NOT AMD_SIM_HSA_INCLUDE_DIR OR NOT AMD_SIM_DRM_INCLUDE_DIR
    OR NOT CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  message(STATUS "gpx: no simulated AMD GPU: it needs x86-64, libhsa-runtime-dev and libdrm-dev")
  return()
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_UNITY_BUILD OFF)
# scripts/amd-sim puts this folder on the library path, so it holds nothing else.
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/simulator)

# linux/kfd_ioctl.h includes <drm/drm.h>, which Debian 12 has only as <libdrm/drm.h>.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include)
file(CREATE_LINK ${AMD_SIM_DRM_INCLUDE_DIR} ${PROJECT_BINARY_DIR}/include/drm SYMBOLIC)

function(add_simulator_library name)
  add_library(${name} MODULE ${ARGN})
  target_include_directories(${name} SYSTEM PRIVATE
    ${AMD_SIM_HSA_INCLUDE_DIR} ${AMD_SIM_DRM_INCLUDE_DIR} ${PROJECT_BINARY_DIR}/include)
  # A GPU rounds after each operation, unless the instruction is a fused one.
  target_compile_options(${name} PRIVATE -O2 -ffp-contract=off -Wall -Wextra
    $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict> $<$<BOOL:${GPX_WARNINGS_AS_ERRORS}>:-Werror>)
  target_link_libraries(${name} PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
  target_link_options(${name} PRIVATE LINKER:--no-undefined)
endfunction()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS
  counters/*.cpp driver/*.cpp images/*.cpp isa/*.cpp queues/*.cpp)
list(FILTER sources EXCLUDE REGEX "/counters/aqlprofile.cpp$")
add_simulator_library(amd-sim ${sources})

# ROCr loads this one by its name.
add_simulator_library(hsa-amd-aqlprofile64 counters/aqlprofile.cpp)
add_dependencies(amd-sim hsa-amd-aqlprofile64)

include(driver/Topology.cmake)

if(TARGET GTest::gtest_main)
  add_subdirectory(tests)
endif()
