find_package(OpenCL QUIET)
if(NOT OpenCL_FOUND)
  message(STATUS "gpx: no OpenCL plugin: the ICD loader or its headers were not found; "
    "install ocl-icd-opencl-dev")
  return()
endif()

add_library(gpx-opencl MODULE
  buffer.cpp build.cpp commands.cpp compile.cpp context.cpp device.cpp device_info.cpp errors.cpp
  event.cpp image.cpp interop.cpp kernel.cpp offline.cpp plugin.cpp program.cpp properties.cpp
  queue.cpp signature.cpp value_types.cpp counters/counters.cpp counters/pass.cpp
  counters/tables.cpp)
target_link_libraries(gpx-opencl PRIVATE OpenCL::OpenCL)
gpx_private_target(gpx-opencl)
