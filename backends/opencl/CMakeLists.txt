find_package(OpenCL QUIET)
if(NOT OpenCL_FOUND)
  message(STATUS "gpx: no OpenCL plugin: the ICD loader or its headers were not found; "
    "install ocl-icd-opencl-dev")
  return()
endif()

add_library(gpx-opencl MODULE
  buffer.cpp commands.cpp context.cpp device.cpp device_info.cpp errors.cpp event.cpp image.cpp
  interop.cpp kernel.cpp platforms.cpp plugin.cpp program.cpp properties.cpp queue.cpp
  counters/counters.cpp counters/pass.cpp counters/tables.cpp
  program/build.cpp program/compile.cpp program/emulated_images.cpp program/offline.cpp
  program/samplers.cpp program/signature.cpp program/value_types.cpp)
target_link_libraries(gpx-opencl PRIVATE OpenCL::OpenCL)
gpx_private_target(gpx-opencl)
