# Layers over the runtimes. They are never installed.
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

if(TARGET gpx-hip-amd)
  # It is preloaded into shells and compilers too, so it needs no library of gpx's.
  add_library(gpx-hip-layer MODULE faults.cpp hip/layer.cpp)
  target_include_directories(gpx-hip-layer SYSTEM PRIVATE ${GPX_HIP_INCLUDE_DIR})
  target_include_directories(gpx-hip-layer PRIVATE ${PROJECT_SOURCE_DIR}
    $<TARGET_PROPERTY:gpx,INTERFACE_INCLUDE_DIRECTORIES>)
  target_compile_definitions(gpx-hip-layer PRIVATE
    __HIP_PLATFORM_AMD__ __HIP_DISABLE_CPP_FUNCTIONS__)
  target_compile_features(gpx-hip-layer PRIVATE cxx_std_20)
  target_compile_options(gpx-hip-layer PRIVATE -O2)
  target_link_options(gpx-hip-layer PRIVATE LINKER:--no-undefined)
  target_link_libraries(gpx-hip-layer PRIVATE Boost::headers ${CMAKE_DL_LIBS})
  add_test(NAME source.hip-layer COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/hip/coverage_test.bash
    $<TARGET_FILE:gpx-hip-amd> $<TARGET_FILE:gpx-hip-layer>)
endif()
