# A project of its own, on an installed gpx. gpx's tests also build it as a part of theirs.
cmake_minimum_required(VERSION 3.22)
project(gpx_examples LANGUAGES CXX)

if(NOT TARGET gpx::gpx)
  find_package(gpx 0.1 REQUIRED)
endif()

add_executable(example-saxpy saxpy.cpp)
target_link_libraries(example-saxpy PRIVATE gpx::gpx)

add_executable(example-workload workload.cpp)
target_link_libraries(example-workload PRIVATE gpx::bench)

# The three states of docs/porting.md. The last needs no OpenCL.
find_package(OpenCL QUIET)
if(OpenCL_FOUND)
  add_executable(example-raw-opencl porting/raw_opencl.cpp)
  target_compile_features(example-raw-opencl PRIVATE cxx_std_20)
  target_link_libraries(example-raw-opencl PRIVATE OpenCL::OpenCL)

  add_executable(example-half-ported porting/half_ported.cpp)
  target_link_libraries(example-half-ported PRIVATE OpenCL::OpenCL gpx::gpx)
endif()
add_executable(example-ported porting/ported.cpp)
target_link_libraries(example-ported PRIVATE gpx::gpx)

# The programs are targets too.
add_custom_target(sha256 COMMAND gpx::gpx-run sha256 --quick --messages 1000)
