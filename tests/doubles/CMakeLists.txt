# Stand-ins for the runtimes. They are never installed.
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})

if(TARGET gpx-opencl)
  add_library(gpx-opencl-layer MODULE
    faults.cpp opencl/as_amd.cpp opencl/counters.cpp opencl/deferral.cpp opencl/layer.cpp)
  # ROCm's OpenCL headers are older than layers.
  find_path(GPX_OPENCL_LAYER_INCLUDE_DIR CL/cl_layer.h HINTS ${OpenCL_INCLUDE_DIR} REQUIRED)
  target_include_directories(gpx-opencl-layer PRIVATE ${GPX_OPENCL_LAYER_INCLUDE_DIR})
  target_link_libraries(gpx-opencl-layer PRIVATE gpx_base gpx)
endif()

add_test(NAME source.two-rocms
  COMMAND ${CMAKE_COMMAND} -S ${CMAKE_CURRENT_SOURCE_DIR}/two_rocms -B two_rocms)

find_program(GPX_HOST_CLANG NAMES clang-15 clang)
if(NOT TARGET gpx-hip-amd OR NOT GPX_HOST_CLANG)
  message(STATUS "gpx: no HIP double: it needs the HIP plugin for AMD, and clang")
  return()
endif()
add_library(gpx-hip-double MODULE
  faults.cpp hip/array.cpp hip/device.cpp hip/groups.cpp hip/hiprtc.cpp hip/memory.cpp
  hip/module.cpp hip/stream.cpp)
target_include_directories(gpx-hip-double SYSTEM PRIVATE ${GPX_HIP_INCLUDE_DIR})
target_compile_definitions(gpx-hip-double PRIVATE __HIP_PLATFORM_AMD__
  HOST_COMPILER="${GPX_HOST_CLANG}"
  DEVICE_PRELUDE="${CMAKE_CURRENT_SOURCE_DIR}/hip/device_prelude.h")
target_link_libraries(gpx-hip-double PRIVATE gpx_compiler gpx)
