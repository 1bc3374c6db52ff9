# What `gpx-run app` loads into a program, and the files that they exchange.
add_library(gpx_trace STATIC compare/elements.cpp format/records.cpp format/settings.cpp)
target_link_libraries(gpx_trace PUBLIC gpx_base)

if(TARGET gpx-icd)
  add_library(gpx-hooks MODULE
    hooks/arguments.cpp hooks/binaries.cpp hooks/calls.cpp hooks/capture.cpp hooks/check.cpp
    hooks/device.cpp hooks/driver.cpp hooks/launch.cpp hooks/log.cpp hooks/memory.cpp
    hooks/parameters.cpp hooks/pause.cpp hooks/pending.cpp hooks/profiled_queues.cpp
    hooks/recorded.cpp hooks/sources.cpp hooks/timing.cpp)
  set_target_properties(gpx-hooks PROPERTIES PREFIX ""
    LIBRARY_OUTPUT_DIRECTORY ${GPX_PLUGIN_BUILD_DIR})
  target_link_libraries(gpx-hooks PRIVATE gpx_trace)
  gpx_opencl_driver(gpx-hooks ${GPX_PLUGIN_INSTALL_DIR})
  add_dependencies(gpx-hooks gpx-icd)
  add_dependencies(gpx_plugins gpx-hooks)
endif()
