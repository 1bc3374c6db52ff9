find_package(GTest REQUIRED)

# The same place in the build tree and in an installed one, from where tests find the programs.
set(test_folder libexec/gpx-tests)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${test_folder})
# Optimising test code takes longer than it saves.
add_compile_options(-O0)

add_library(gpx_test_support STATIC
  support/device_test.cpp support/expect_error.cpp support/folder.cpp support/programs.cpp)
target_link_libraries(gpx_test_support PUBLIC
  gpx_support gpx GTest::gtest nlohmann_json::nlohmann_json)

function(add_test_program name)
  add_executable(gpx-test-${name} ${ARGN})
  target_link_libraries(gpx-test-${name} PRIVATE gpx_test_support GTest::gtest_main)
  add_test(NAME ${name} COMMAND gpx-test-${name} --gtest_brief=1)
endfunction()

add_test_program(unit
  unit/files_test.cpp unit/selection_test.cpp unit/statistics_test.cpp unit/text_test.cpp)
target_link_libraries(gpx-test-unit PRIVATE gpx_bench_objects gpx_compiler gpx_workloads gpx)
if(TARGET gpx-opencl AND GPX_HIP_PLATFORMS)
  find_package(OpenCL REQUIRED)
  set(targets_amd gfx90a gfx1030)
  set(targets_nvidia sm_90)
  foreach(platform IN LISTS GPX_HIP_PLATFORMS)
    list(APPEND hiprtc_targets ${targets_${platform}})
  endforeach()
  list(JOIN hiprtc_targets , hiprtc_targets)
  target_sources(gpx-test-unit PRIVATE unit/compiler_test.cpp unit/error_names_test.cpp
    ../backends/opencl/errors.cpp ../backends/hip/errors.cpp)
  target_include_directories(gpx-test-unit PRIVATE ${OpenCL_INCLUDE_DIR})
  target_compile_definitions(gpx-test-unit PRIVATE HIPRTC_TARGETS="${hiprtc_targets}"
    OPENCL_INCLUDE_DIR="${OpenCL_INCLUDE_DIR}" HIP_INCLUDE_DIR="${GPX_HIP_INCLUDE_DIR}")
endif()

add_test_program(conformance
  conformance/buffer_test.cpp conformance/event_test.cpp conformance/launch_test.cpp
  conformance/program_test.cpp conformance/sha256_test.cpp)
target_link_libraries(gpx-test-conformance PRIVATE gpx_workloads gpx::bench OpenSSL::Crypto)

add_test_program(cli cli/run_test.cpp cli/run_usage_test.cpp)

add_executable(gpx-faulty-run support/faulty_run.cpp)
target_link_libraries(gpx-faulty-run PRIVATE gpx_internal gpx::bench)
add_test_program(faults cli/run_failure_test.cpp)

# For scripts/gpu-check: the tests that need nothing but a device.
gpx_install(gpx-test-conformance ${test_folder} COMPONENT tests)
gpx_install(gpx-test-cli ${test_folder} COMPONENT tests)
install(PROGRAMS ../scripts/gpu-check DESTINATION ${test_folder} COMPONENT tests)
