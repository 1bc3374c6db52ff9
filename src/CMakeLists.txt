add_library(gpx SHARED
  access.cpp binding.cpp buffer.cpp build_request.cpp device.cpp device_info.cpp discovery.cpp
  error.cpp event.cpp grid.cpp plugin_loader.cpp process_exit.cpp program.cpp queue.cpp
  queue_state.cpp reaper.cpp source.cpp timeline.cpp version.cpp)
add_library(gpx::gpx ALIAS gpx)
target_link_libraries(gpx PRIVATE gpx_support Threads::Threads)
set_source_files_properties(version.cpp PROPERTIES
  COMPILE_DEFINITIONS GPX_VERSION="${PROJECT_VERSION}")
gpx_public_library(gpx)
