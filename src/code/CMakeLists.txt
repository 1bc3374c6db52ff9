# Programs as data. Nothing here runs a compiler.
add_library(gpx_code STATIC
  metadata/amd_metadata.cpp metadata/cxx_signature.cpp metadata/elf.cpp metadata/nvidia_metadata.cpp
  object/bundle_file.cpp object/code_object.cpp
  printf/format.cpp
  request/build_request.cpp request/includes.cpp)
target_link_libraries(gpx_code PUBLIC gpx_hal PRIVATE nlohmann_json::nlohmann_json)
