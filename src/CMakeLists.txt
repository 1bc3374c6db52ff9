add_library(gpx SHARED
  access.cpp allocation.cpp arguments.cpp binding.cpp box.cpp buffer.cpp build.cpp bundle.cpp
  device.cpp device_info.cpp discovery.cpp event.cpp grid.cpp image.cpp mapping.cpp
  native.cpp offline.cpp pixel.cpp plugin_loader.cpp process_exit.cpp program.cpp program_cache.cpp queue.cpp
  queue_image.cpp queue_rect.cpp queue_state.cpp reaper.cpp recorder.cpp source.cpp timeline.cpp
  version.cpp counters.cpp fast_paths/fill_kernels.cpp fast_paths/policy.cpp fast_paths/staging.cpp)
add_dependencies(gpx gpx_kernels)
target_link_libraries(gpx PRIVATE gpx_compiler gpx_support Threads::Threads)
set_source_files_properties(version.cpp PROPERTIES
  COMPILE_DEFINITIONS GPX_VERSION="${PROJECT_VERSION}")
gpx_public_library(gpx gpx)
