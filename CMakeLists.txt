cmake_minimum_required(VERSION 3.22)
project(gpx VERSION 0.2.0 LANGUAGES CXX
  DESCRIPTION "One GPU interface over OpenCL and HIP, and tools to compare the two")

option(GPX_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(GPX_UNITY_BUILD "Compile each target as one file, which is several times as fast" ON)
option(GPX_WARNINGS_AS_ERRORS "Fail the build on any warning" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The build type" FORCE)
endif()

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME gpx)
include(GNUInstallDirs)
include(GpxTargets)

find_package(Threads REQUIRED)
find_package(fmt 8 REQUIRED)
find_package(nlohmann_json 3.10 REQUIRED)
find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS program_options)
find_package(OpenSSL 3 REQUIRED COMPONENTS Crypto)
find_package(PNG 1.6 REQUIRED)
include(GpxFindHip)

# Each uses only those before it. docs/development.md has the exact rule.
add_subdirectory(kernels)
add_subdirectory(src/base)
add_subdirectory(src/hal)
add_subdirectory(src/code)
add_subdirectory(src/runtime)
add_subdirectory(src/compiler)
add_subdirectory(backends/opencl)
add_subdirectory(backends/hip)
add_subdirectory(src/icd)
add_subdirectory(src/trace)
add_subdirectory(src/cli)
add_subdirectory(src/harness)
add_subdirectory(src/report)
add_subdirectory(workloads)
add_subdirectory(apps)

include(GpxPackage)

if(GPX_BUILD_TESTS)
  enable_testing()
  add_subdirectory(benchmarks)
  add_subdirectory(tests)
endif()
