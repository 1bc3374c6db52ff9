# Plumbing, linked privately into whatever needs it.
add_library(gpx_base STATIC
  build_words.cpp digest.cpp directives.cpp error.cpp opencl_drivers.cpp parallel.cpp
  ptx_report.cpp selector.cpp text.cpp uncached_copy.cpp
  os/descriptor.cpp os/files.cpp os/install_tree.cpp os/mapped_range.cpp os/process.cpp
  os/replace_file.cpp)
target_link_libraries(gpx_base PUBLIC gpx_internal fmt::fmt ${CMAKE_DL_LIBS}
  PRIVATE OpenSSL::Crypto Threads::Threads)
target_compile_definitions(gpx_base PRIVATE GPX_SONAME="libgpx.so.${GPX_SOVERSION}")
