find_package(GTest REQUIRED)
find_package(OpenCL QUIET)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${GPX_TEST_DIR})
# Optimising test code takes longer than it saves.
add_compile_options(-O0)

add_subdirectory(doubles)
# A sanitizer's runtime must load first, so it cannot follow the simulator into every program.
if(NOT CMAKE_CXX_FLAGS MATCHES -fsanitize)
  set(GPX_SIMULATES ON)
  add_subdirectory(simulator)
endif()
add_subdirectory(../examples examples)
add_subdirectory(docs)

add_library(gpx_test_support STATIC
  support/device_test.cpp support/expect_error.cpp support/float_model.cpp support/folder.cpp
  support/pixel_model.cpp support/programs.cpp)
target_link_libraries(gpx_test_support PUBLIC
  gpx_hal gpx GTest::gtest nlohmann_json::nlohmann_json)

function(add_test_program name)
  add_executable(gpx-test-${name} ${ARGN})
  target_link_libraries(gpx-test-${name} PRIVATE gpx_test_support GTest::gtest_main)
endfunction()

add_test_program(unit
  unit/bundle_test.cpp unit/files_test.cpp unit/kernel_input_test.cpp unit/selection_test.cpp
  unit/statistics_test.cpp unit/testing_test.cpp unit/text_test.cpp fuzz/property_test.cpp
  unit/durations_test.cpp unit/elements_test.cpp unit/ptx_report_test.cpp unit/uncached_copy_test.cpp
  unit/kernel_file_test.cpp unit/kernel_text_test.cpp unit/printf_format_test.cpp
  unit/callbacks_test.cpp unit/host_windows_test.cpp ../src/runtime/mapping/host_windows.cpp
  unit/reaper_test.cpp ../src/runtime/lifetime/process_exit.cpp ../src/runtime/lifetime/reaper.cpp
  ../src/runtime/lifetime/timeline.cpp ../src/runtime/program/program_cache.cpp)
target_link_libraries(gpx-test-unit PRIVATE gpx_parsers gpx_trace)
if(TARGET gpx-opencl AND GPX_HIP_PLATFORMS)
  set(targets_amd gfx90a gfx1030)
  set(targets_nvidia sm_90)
  foreach(platform IN LISTS GPX_HIP_PLATFORMS)
    list(APPEND hiprtc_targets ${targets_${platform}})
  endforeach()
  list(JOIN hiprtc_targets , hiprtc_targets)
  target_sources(gpx-test-unit PRIVATE unit/compiler_test.cpp unit/error_names_test.cpp
    unit/lowering_test.cpp unit/passes_test.cpp unit/samplers_test.cpp
    ../backends/opencl/program/samplers.cpp ../backends/opencl/errors.cpp ../backends/hip/errors.cpp)
  target_include_directories(gpx-test-unit PRIVATE ${OpenCL_INCLUDE_DIR})
  target_compile_definitions(gpx-test-unit PRIVATE HIPRTC_TARGETS="${hiprtc_targets}"
    OPENCL_INCLUDE_DIR="${OpenCL_INCLUDE_DIR}" HIP_INCLUDE_DIR="${GPX_HIP_INCLUDE_DIR}")
endif()

find_program(GPX_LLVM_NM llvm-nm HINTS ${GPX_LLVM_INCLUDE_DIR}/../bin)
find_file(GPX_AMD_OPENCL_LIBRARY opencl.bc PATH_SUFFIXES amdgcn/bitcode
  PATHS /usr/lib/${CMAKE_LIBRARY_ARCHITECTURE} ENV ROCM_PATH /opt/rocm)
if(TARGET gpx-clc AND GPX_LLVM_NM AND GPX_AMD_OPENCL_LIBRARY)
  target_sources(gpx-test-unit PRIVATE unit/builtin_coverage_test.cpp)
  target_compile_definitions(gpx-test-unit PRIVATE BUILTINS_CLANG="${GPX_BUILTINS_CLANG}"
    LLVM_NM="${GPX_LLVM_NM}" AMD_OPENCL_LIBRARY="${GPX_AMD_OPENCL_LIBRARY}")
else()
  message(STATUS "gpx: the list of built-in functions is not tested: it needs llvm-nm and "
    "rocm-device-libs")
endif()

add_test_program(layout layout/dependencies_test.cpp)
target_compile_definitions(gpx-test-layout PRIVATE SOURCE_ROOT="${PROJECT_SOURCE_DIR}")

file(GLOB conformance_sources CONFIGURE_DEPENDS conformance/*.cpp)
add_test_program(conformance ${conformance_sources})
# It includes support/programs.hpp, whose `Words` is not that of the other files.
set_source_files_properties(conformance/callback_test.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(gpx-test-conformance PRIVATE gpx_workloads gpx::bench OpenSSL::Crypto)
file(GLOB stored_bundles CONFIGURE_DEPENDS samples/features-*.gpx)
foreach(bundle IN LISTS stored_bundles)
  cmake_path(GET bundle FILENAME name)
  configure_file(${bundle} ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/samples/${name} COPYONLY)
endforeach()
install(FILES ${stored_bundles} DESTINATION ${GPX_TEST_DIR}/samples COMPONENT tests)

add_test_program(cli cli/cc_test.cpp cli/examples_test.cpp cli/info_test.cpp
  cli/kernel/data_test.cpp cli/kernel/launch_test.cpp cli/kernel/truth_test.cpp
  cli/kernel/tuning_test.cpp
  cli/report/fleet_test.cpp cli/report/gate_test.cpp cli/report/merge_test.cpp
  cli/report/suite_test.cpp
  cli/report_test.cpp cli/run_test.cpp cli/run_usage_test.cpp cli/storage_test.cpp
  cli/suite_test.cpp cli/workloads_test.cpp)
configure_file(../examples/porting/blur.cl ${CMAKE_RUNTIME_OUTPUT_DIRECTORY} COPYONLY)
install(FILES ../examples/porting/blur.cl DESTINATION ${GPX_TEST_DIR} COMPONENT tests)
foreach(example saxpy workload raw-opencl half-ported ported)
  if(TARGET example-${example})
    target_link_libraries(example-${example} PRIVATE gpx_internal)
    gpx_install(example-${example} ${GPX_TEST_DIR} COMPONENT tests)
  endif()
endforeach()

find_program(GPX_CHROMIUM NAMES chromium chromium-browser)
if(GPX_CHROMIUM)
  add_test_program(browser browser/page_test.cpp)
  target_compile_definitions(gpx-test-browser PRIVATE
    CHROMIUM="${GPX_CHROMIUM}" TESTS="${CMAKE_CURRENT_SOURCE_DIR}")
else()
  message(STATUS "gpx: the report is not tested in a browser: chromium was not found")
endif()

add_test_program(soak soak/memory_test.cpp)

add_library(gpx_parsers STATIC fuzz/parsers.cpp fuzz/libfuzzer.cpp)
target_link_libraries(gpx_parsers PUBLIC gpx_report gpx_harness gpx_compiler gpx_workloads)
target_compile_definitions(gpx_parsers PUBLIC SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/samples")
if(CMAKE_CXX_FLAGS MATCHES fuzzer)
  add_executable(gpx-fuzz fuzz/libfuzzer.cpp)
  target_link_libraries(gpx-fuzz PRIVATE gpx_parsers -fsanitize=fuzzer)
endif()

add_executable(gpx-faulty-run support/faulty_run.cpp)
target_link_libraries(gpx-faulty-run PRIVATE gpx_base gpx::bench)
add_test_program(faults cli/disturbance_test.cpp cli/run_failure_test.cpp cli/streams_test.cpp)

add_test_program(doubles faults/fault_sweep_test.cpp faults/fault_test.cpp)
target_link_libraries(gpx-test-doubles PRIVATE gpx_workloads gpx::bench)

add_executable(gpx-piglit
  piglit/argument.cpp piglit/execution.cpp piglit/main.cpp piglit/test_file.cpp)
target_link_libraries(gpx-piglit PRIVATE gpx_compiler gpx_cli)
gpx_install(gpx-piglit ${GPX_TEST_DIR} COMPONENT tests)

# For scripts/gpu-check: the tests that need nothing but a device.
set(installed_tests conformance cli soak)
if(TARGET gpx-opencl)
  target_sources(gpx-test-faults PRIVATE
    faults/amd_counters_test.cpp faults/amd_tools_test.cpp)
  add_test_program(two-backends faults/two_backends_test.cpp)
  add_test_program(native-opencl native/opencl_test.cpp)
  target_link_libraries(gpx-test-native-opencl PRIVATE OpenCL::OpenCL)
  list(APPEND installed_tests native-opencl)
  add_subdirectory(icd)
endif()
if(TARGET gpx-hooks)
  add_subdirectory(app)
  add_subdirectory(inspect)
endif()
foreach(platform IN LISTS GPX_HIP_PLATFORMS)
  add_test_program(native-hip-${platform} native/hip_test.cpp)
  target_link_libraries(gpx-test-native-hip-${platform} PRIVATE gpx::hip_${platform})
  list(APPEND installed_tests native-hip-${platform})
endforeach()
if(TARGET gpx-test-native-hip-nvidia)
  target_sources(gpx-test-native-hip-nvidia PRIVATE native/nvidia_occupancy_test.cpp)
  target_link_libraries(gpx-test-native-hip-nvidia PRIVATE gpx_harness)
endif()
foreach(name IN LISTS installed_tests)
  gpx_install(gpx-test-${name} ${GPX_TEST_DIR} COMPONENT tests)
endforeach()
install(PROGRAMS ../scripts/gpu-check ../scripts/piglit DESTINATION ${GPX_TEST_DIR} COMPONENT tests)

include(Runs.cmake)
