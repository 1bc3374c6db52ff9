# Assembly, facts and findings. The first program needs no GPU, and the second an AMD one.
add_test_program(inspect
  card_test.cpp code_test.cpp findings_test.cpp occupancy_test.cpp rocprof_output_test.cpp)
target_link_libraries(gpx-test-inspect PRIVATE gpx_harness ${CMAKE_DL_LIBS})

add_library(gpx-nvml MODULE ../doubles/nvml.cpp)
target_link_libraries(gpx-nvml PRIVATE gpx_internal)
target_link_options(gpx-nvml PRIVATE LINKER:-soname,libnvidia-ml.so.1)
target_compile_definitions(gpx-test-inspect PRIVATE NVML_DOUBLE="$<TARGET_FILE:gpx-nvml>")
add_dependencies(gpx-test-inspect gpx-nvml)

# An older LLVM miscounts the waves that local memory leaves room for.
find_program(GPX_NEW_CLANG clang-22)
if(GPX_NEW_CLANG)
  target_compile_definitions(gpx-test-inspect PRIVATE NEW_CLANG="${GPX_NEW_CLANG}")
else()
  message(STATUS "gpx: occupancy on AMD is not tested: it needs clang-22")
endif()
if(nvidia IN_LIST GPX_HIP_PLATFORMS)
  target_include_directories(gpx-test-inspect SYSTEM PRIVATE
    $<TARGET_PROPERTY:CUDA::cudart_static,INTERFACE_INCLUDE_DIRECTORIES>)
  target_compile_definitions(gpx-test-inspect PRIVATE HAS_CUDA)
endif()
if(TARGET gpx-comgr AND TARGET gpx-clc)
  target_compile_definitions(gpx-test-inspect PRIVATE HAS_COMGR)
endif()

add_test_program(inspect-amd planted_test.cpp rocprof_test.cpp)
configure_file(../doubles/rocprofv3.bash ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/rocm/bin/rocprofv3 COPYONLY)
target_compile_definitions(gpx-test-inspect-amd PRIVATE
  ROCM_DOUBLE="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/rocm")
