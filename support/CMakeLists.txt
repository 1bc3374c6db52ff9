# Internal plumbing, linked privately into whatever needs it.
add_library(gpx_support STATIC
  build_words.cpp descriptor.cpp digest.cpp files.cpp install_tree.cpp parallel.cpp process.cpp
  ../src/error.cpp replace_file.cpp selector.cpp text.cpp type_names.cpp)
target_link_libraries(gpx_support PUBLIC gpx_internal fmt::fmt ${CMAKE_DL_LIBS}
  PRIVATE OpenSSL::Crypto Threads::Threads)
target_compile_definitions(gpx_support PRIVATE GPX_SONAME="libgpx.so.${GPX_SOVERSION}")

# What only programs need.
add_library(gpx_cli_support STATIC device_json.cpp exit_status.cpp flags.cpp json.cpp table.cpp)
target_link_libraries(gpx_cli_support PUBLIC gpx_support nlohmann_json::nlohmann_json
  PRIVATE Boost::program_options)
