add_executable(gpx-clc main.cpp)
target_link_libraries(gpx-clc PRIVATE ${CMAKE_DL_LIBS})
gpx_private_target(gpx-clc)

# It is not linked to LLVM: gpx-clc loads the one that fits the front end.
add_library(gpx-clc-passes MODULE
  amd.cpp constant_memory.cpp double_coefficients.cpp entry_points.cpp hidden_arguments.cpp
  image_formats.cpp image_words.cpp libdevice_rounding.cpp libraries.cpp llvm.cpp nvidia.cpp nvidia_ids.cpp
  options.cpp pipeline.cpp printf.cpp reciprocal_roots.cpp rotations.cpp samplers.cpp
  sign_copies.cpp signatures.cpp widening_shifts.cpp)
target_include_directories(gpx-clc-passes SYSTEM PRIVATE ${GPX_LLVM_INCLUDE_DIR})
gpx_private_target(gpx-clc-passes)
