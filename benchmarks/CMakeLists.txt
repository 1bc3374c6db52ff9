# A program for each runtime, since two of those cannot always share a process.
add_library(gpx_benchmark STATIC main.cpp race.cpp rows.cpp runners.cpp)
target_link_libraries(gpx_benchmark PUBLIC gpx_workloads gpx_harness gpx::bench)

function(add_benchmark name source)
  add_executable(gpx-benchmark-${name} ${source})
  target_link_libraries(gpx-benchmark-${name} PRIVATE ${ARGN})
  set_target_properties(gpx-benchmark-${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${GPX_TEST_DIR})
  gpx_install(gpx-benchmark-${name} ${GPX_TEST_DIR} COMPONENT tests)
endfunction()

add_benchmark(planted planted.cpp gpx_internal gpx::bench)
if(TARGET gpx-opencl)
  find_package(OpenCL REQUIRED)
  add_benchmark(opencl raw/opencl.cpp gpx_benchmark OpenCL::OpenCL)
  add_benchmark(client client/main.cpp gpx_internal OpenCL::OpenCL ${CMAKE_DL_LIBS})
  target_sources(gpx-benchmark-client PRIVATE
    client/launches.cpp client/maps.cpp client/session.cpp client/sgemm.cpp)
  target_compile_definitions(gpx-benchmark-client PRIVATE CL_TARGET_OPENCL_VERSION=120)
endif()
foreach(platform IN LISTS GPX_HIP_PLATFORMS)
  add_benchmark(hip-${platform} raw/hip.cpp
    gpx_benchmark gpx::hip_${platform} gpx::hiprtc_${platform})
endforeach()

configure_file(../scripts/benchmark ${PROJECT_BINARY_DIR}/${GPX_TEST_DIR}/benchmark COPYONLY)
install(PROGRAMS ../scripts/benchmark DESTINATION ${GPX_TEST_DIR} COMPONENT tests)

# The client verifies what it computes. Its figures are not judged.
if(TARGET gpx-exec AND TARGET gpx-benchmark-client)
  add_test(NAME benchmark.program-speed COMMAND ${PROJECT_SOURCE_DIR}/scripts/program-speed
    --device opencl:cpu --quick --logs ${CMAKE_CURRENT_BINARY_DIR}/program-speed launches maps)
  set_tests_properties(benchmark.program-speed PROPERTIES
    ENVIRONMENT_MODIFICATION PATH=path_list_prepend:$<TARGET_FILE_DIR:gpx-exec>
    ENVIRONMENT GPX_CACHE_DIR=${PROJECT_BINARY_DIR}/tests/cache)
endif()
