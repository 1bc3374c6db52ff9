# A project of its own, on an installed gpx. gpx's tests also build it as a part of theirs.
cmake_minimum_required(VERSION 3.22)
project(gpx_examples LANGUAGES CXX)

if(NOT TARGET gpx::gpx)
  find_package(gpx 0.1 REQUIRED)
endif()

add_executable(example-workload workload.cpp)
target_link_libraries(example-workload PRIVATE gpx::bench)
