find_package(OpenCL QUIET)
if(NOT OpenCL_FOUND)
  message(STATUS "gpx: no OpenCL plugin: the ICD loader or its headers were not found; "
    "install ocl-icd-opencl-dev")
  return()
endif()

add_library(gpx-opencl MODULE
  buffer.cpp build.cpp commands.cpp compile.cpp device.cpp device_info.cpp errors.cpp event.cpp
  kernel.cpp plugin.cpp program.cpp queue.cpp signature.cpp)
target_link_libraries(gpx-opencl PRIVATE OpenCL::OpenCL)
gpx_private_target(gpx-opencl)
