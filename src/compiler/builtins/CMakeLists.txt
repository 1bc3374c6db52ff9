# OpenCL C's built-in functions for HIP, as libraries of bitcode. A function here takes the place of
# the one with the same symbol in AMD's device libraries, or in libclc.
set(folder ${GPX_PLUGIN_BUILD_DIR}/builtins)
file(MAKE_DIRECTORY ${folder})
set(amd_flags --target=amdgcn-amd-amdhsa -nogpulib)
set(nvidia_flags --target=nvptx64-nvidia-nvcl -march=sm_70 -Xclang -target-feature -Xclang +ptx70)

# add_builtins(NAME VENDOR SOURCE [OPTION...]): makes NAME.bc. SOURCE includes all of its parts.
function(add_builtins name vendor source)
  add_custom_command(OUTPUT ${folder}/${name}.bc
    COMMAND ${GPX_BUILTINS_CLANG} ${${vendor}_flags} -x cl -cl-std=CL1.2 -fasm -fno-ident -O2 -emit-llvm -c
      -Wall $<$<BOOL:${GPX_WARNINGS_AS_ERRORS}>:-Werror> -I${PROJECT_SOURCE_DIR} ${ARGN}
      -MD -MF ${CMAKE_CURRENT_BINARY_DIR}/${name}.d -o ${folder}/${name}.bc
      ${CMAKE_CURRENT_SOURCE_DIR}/${source}
    DEPENDS ${source} DEPFILE ${CMAKE_CURRENT_BINARY_DIR}/${name}.d COMMAND_EXPAND_LISTS VERBATIM)
  add_custom_target(gpx-builtins-${name} ALL DEPENDS ${folder}/${name}.bc)
  add_dependencies(gpx_plugins gpx-builtins-${name})
  install(FILES ${folder}/${name}.bc DESTINATION ${GPX_PLUGIN_INSTALL_DIR}/builtins)
endfunction()

# For common/overloads.h. These libraries are optimised only with the program, which keeps them
# small and quick to build, and lets them see which arguments are constants.
set(overload_flags -cl-std=CL3.0 -cl-no-stdinc -Xclang -cl-ext=+all -Wmissing-prototypes
  -fno-strict-aliasing -ffp-contract=fast -Xclang -disable-llvm-passes)

foreach(vendor amd nvidia)
  add_builtins(${vendor}-launch ${vendor} launch/launch.cl)

  add_builtins(${vendor} ${vendor} ${vendor}/${vendor}.cl ${overload_flags})

  # Images that are both read and written need OpenCL C 2.0. The vector-combine pass would split
  # the load of a pixel into its words.
  set(for_images -cl-std=CL2.0 -Xclang -cl-ext=+cl_khr_fp16,+cl_khr_3d_image_writes
    -mllvm -disable-vector-combine)
  add_builtins(${vendor}-images ${vendor} images/${vendor}.cl ${for_images})
  add_builtins(${vendor}-emulated-images ${vendor} images/emulated.cl ${for_images})
endforeach()

add_builtins(nvidia-libdevice nvidia libdevice/libdevice.cl ${overload_flags})
