# gpx as an OpenCL driver, on the public API. It takes only headers from OpenCL, never the loader.
find_package(OpenCL 3.0 QUIET)
if(NOT OpenCL_FOUND)
  message(STATUS "gpx: no OpenCL driver and no gpx-exec: the headers of OpenCL 3.0 were not found; "
    "install opencl-c-headers")
  return()
endif()

add_library(gpx-icd MODULE
  refusal.cpp
  api/absent.cpp api/buffer.cpp api/build.cpp api/context.cpp api/device.cpp
  api/device_features.cpp api/device_limits.cpp api/device_vendors.cpp api/enqueue.cpp
  api/enqueue_buffer.cpp api/enqueue_image.cpp api/enqueue_kernel.cpp api/enqueue_map.cpp
  api/enqueue_order.cpp api/event.cpp api/image.cpp api/kernel.cpp api/memory.cpp api/platform.cpp
  api/program.cpp api/queue.cpp api/rectangle.cpp api/sampler.cpp api/table.cpp
  objects/buffer.cpp objects/context.cpp objects/device.cpp objects/image.cpp
  objects/image_format.cpp objects/image_limits.cpp objects/kernel.cpp objects/memory.cpp
  objects/object.cpp objects/platform.cpp objects/program.cpp objects/residency.cpp
  objects/units.cpp
  schedule/event.cpp schedule/exit.cpp schedule/queue.cpp schedule/stream.cpp)
target_link_libraries(gpx-icd PRIVATE gpx gpx_base)
gpx_opencl_driver(gpx-icd ${CMAKE_INSTALL_LIBDIR})

# Outside any folder that a loader reads, so that installing gpx changes nothing for other programs.
install(FILES gpx.icd DESTINATION ${CMAKE_INSTALL_DATADIR}/gpx)
