# Takes gpx in through FetchContent. scripts/check-package builds it.
cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES CXX)

include(FetchContent)
FetchContent_Declare(gpx GIT_REPOSITORY ${GPX_URL} GIT_TAG main)
FetchContent_MakeAvailable(gpx)

add_executable(saxpy ${gpx_SOURCE_DIR}/examples/saxpy.cpp)
target_link_libraries(saxpy PRIVATE gpx::gpx)

add_custom_target(sha256 COMMAND gpx::gpx-run --backend opencl sha256 --quick --messages 1000)
