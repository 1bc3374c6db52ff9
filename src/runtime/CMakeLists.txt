# libgpx. It checks each call once, and passes it to a backend that it loads as a plugin.
add_library(gpx SHARED
  access.cpp native.cpp version.cpp
  device/counters.cpp device/device.cpp device/device_info.cpp device/discovery.cpp
  device/plugin_loader.cpp
  fast_paths/copy_threads.cpp fast_paths/fill_kernels.cpp fast_paths/policy.cpp fast_paths/staging.cpp
  launch/arguments.cpp launch/binding.cpp launch/grid.cpp launch/staged_images.cpp
  lifetime/process_exit.cpp lifetime/reaper.cpp lifetime/timeline.cpp
  mapping/host_windows.cpp mapping/mapped_regions.cpp mapping/mapping.cpp
  memory/allocation.cpp memory/box.cpp memory/buffer.cpp memory/image.cpp memory/pixel.cpp
  program/build.cpp program/bundle.cpp program/offline.cpp program/program.cpp
  program/program_cache.cpp program/source.cpp program/variants.cpp
  queue/callbacks.cpp queue/event.cpp queue/queue.cpp queue/queue_image.cpp queue/queue_rect.cpp
  queue/queue_state.cpp queue/recorder.cpp)
add_dependencies(gpx gpx_kernels)
target_link_libraries(gpx PRIVATE gpx_code Threads::Threads)
target_compile_definitions(gpx PRIVATE GPX_VERSION="${PROJECT_VERSION}")
gpx_public_library(gpx gpx)
