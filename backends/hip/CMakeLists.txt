foreach(platform IN LISTS GPX_HIP_PLATFORMS)
  add_library(gpx-hip-${platform} MODULE
    buffer.cpp commands.cpp device.cpp device_clock.cpp device_info.cpp errors.cpp event.cpp
    image.cpp interop.cpp kernel.cpp plugin.cpp program.cpp queue.cpp recording.cpp
    platform/${platform}.cpp)
  target_link_libraries(gpx-hip-${platform} PRIVATE gpx::hip_${platform})
  gpx_private_target(gpx-hip-${platform})
endforeach()
