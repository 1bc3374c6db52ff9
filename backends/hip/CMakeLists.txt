foreach(platform IN LISTS GPX_HIP_PLATFORMS)
  add_library(gpx-hip-${platform} MODULE
    buffer.cpp commands.cpp device.cpp device_clock.cpp device_info.cpp errors.cpp event.cpp
    image.cpp interop.cpp kernel.cpp plugin.cpp program.cpp queue.cpp recording.cpp
    platform/${platform}.cpp platform/${platform}_textures.cpp printf/buffer.cpp)
  target_link_libraries(gpx-hip-${platform} PRIVATE gpx::hip_${platform})
  gpx_private_target(gpx-hip-${platform})
endforeach()

# Apart from the plugin, which must load where CUPTI is not installed.
if(TARGET gpx-hip-nvidia)
  find_path(GPX_CUPTI_INCLUDE_DIR cupti_range_profiler.h
    HINTS ${CUDAToolkit_INCLUDE_DIRS} ${CUDAToolkit_LIBRARY_ROOT}/extras/CUPTI/include)
  if(GPX_CUPTI_INCLUDE_DIR AND CUDA_cupti_LIBRARY)
    add_library(gpx-cupti MODULE cupti/counters.cpp cupti/metrics.cpp cupti/range.cpp)
    target_include_directories(gpx-cupti SYSTEM PRIVATE
      ${GPX_CUPTI_INCLUDE_DIR} ${CUDAToolkit_INCLUDE_DIRS})
    target_link_libraries(gpx-cupti PRIVATE ${CUDA_cupti_LIBRARY} gpx::cuda_driver)
    gpx_private_target(gpx-cupti)
  else()
    message(STATUS "gpx: no hardware counters on NVIDIA: CUPTI 12.6 or later was not found")
  endif()
endif()
