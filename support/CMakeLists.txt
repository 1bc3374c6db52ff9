# Internal plumbing, linked privately into whatever needs it.
add_library(gpx_support STATIC
  descriptor.cpp files.cpp install_tree.cpp process.cpp selector.cpp text.cpp type_names.cpp)
target_link_libraries(gpx_support PUBLIC gpx_internal fmt::fmt ${CMAKE_DL_LIBS})

# What only programs need.
add_library(gpx_cli_support STATIC exit_status.cpp flags.cpp table.cpp)
target_link_libraries(gpx_cli_support PUBLIC gpx_support PRIVATE Boost::program_options)
