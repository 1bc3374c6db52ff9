# What only programs need: flags, tables, JSON and exit statuses.
add_library(gpx_cli STATIC device_json.cpp exit_status.cpp flags.cpp json.cpp table.cpp)
target_link_libraries(gpx_cli PUBLIC gpx_base gpx nlohmann_json::nlohmann_json
  PRIVATE Boost::program_options)
