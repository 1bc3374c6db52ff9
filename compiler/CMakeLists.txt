add_library(gpx_compiler STATIC
  amd_metadata.cpp build_request.cpp bundle_file.cpp code_object.cpp compile.cpp cxx_signature.cpp
  elf.cpp includes.cpp nvidia_metadata.cpp target.cpp)
target_link_libraries(gpx_compiler PUBLIC gpx_support PRIVATE nlohmann_json::nlohmann_json)

# The headers that kernels may include.
file(GLOB_RECURSE device_headers CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} include/*)
foreach(header IN LISTS device_headers)
  configure_file(${header} ${GPX_PLUGIN_BUILD_DIR}/${header} COPYONLY)
endforeach()
install(DIRECTORY include DESTINATION ${GPX_PLUGIN_INSTALL_DIR})

foreach(platform IN LISTS GPX_HIP_PLATFORMS)
  add_executable(gpx-hiprtc-${platform} hiprtc/main.cpp hiprtc/${platform}.cpp)
  target_link_libraries(gpx-hiprtc-${platform} PRIVATE gpx::hiprtc_${platform})
  gpx_private_target(gpx-hiprtc-${platform})
endforeach()
