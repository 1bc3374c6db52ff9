# What compiled code tells of a kernel: its assembly, its resources and its occupancy.
add_library(gpx_inspect STATIC
  assembly_folder.cpp disassembly.cpp inspector.cpp instructions.cpp kernel_code.cpp occupancy.cpp)
target_link_libraries(gpx_inspect PUBLIC gpx_code gpx_cli)
