# Compiles for HIP, by starting the helper programs below and the system's clang.
add_library(gpx_compiler STATIC
  compile.cpp tool.cpp clc/job.cpp
  opencl_c/amd.cpp opencl_c/features.cpp opencl_c/installed.cpp
  opencl_c/nvidia.cpp opencl_c/pipeline.cpp opencl_c/signature.cpp)
target_link_libraries(gpx_compiler PUBLIC gpx_code PRIVATE nlohmann_json::nlohmann_json)

# The oldest LLVM is best: every later one reads its bitcode, and has its C interface.
set(GPX_BUILTINS_LLVM 15)
foreach(version RANGE 15 22)
  find_program(GPX_BUILTINS_CLANG clang-${version})
  find_path(GPX_LLVM_INCLUDE_DIR llvm-c/Core.h PATHS /usr/lib/llvm-${version}/include)
endforeach()
if(GPX_BUILTINS_CLANG AND GPX_LLVM_INCLUDE_DIR AND GPX_HIP_PLATFORMS)
  execute_process(COMMAND ${GPX_BUILTINS_CLANG} -dumpversion OUTPUT_VARIABLE version)
  string(REGEX MATCH "^[0-9]+" GPX_BUILTINS_LLVM ${version})
  add_subdirectory(builtins)
  add_subdirectory(clc)
else()
  message(STATUS "gpx: no OpenCL C for HIP: it needs HIP, clang-15 and llvm-15-dev, or later ones")
endif()
target_compile_definitions(gpx_compiler PUBLIC GPX_BUILTINS_LLVM=${GPX_BUILTINS_LLVM})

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

find_comgr()
if(GPX_COMGR_INCLUDE_DIR AND GPX_COMGR_LIBRARY)
  add_executable(gpx-comgr comgr/disassembler.cpp comgr/main.cpp)
  target_include_directories(gpx-comgr SYSTEM PRIVATE ${GPX_COMGR_INCLUDE_DIR})
  target_link_libraries(gpx-comgr PRIVATE ${GPX_COMGR_LIBRARY})
  gpx_private_target(gpx-comgr)
else()
  message(STATUS "gpx: no OpenCL C for HIP on AMD: comgr was not found; "
    "install libamd-comgr-dev or set ROCM_PATH")
endif()
