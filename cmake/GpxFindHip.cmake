# Defines gpx::hip_PLATFORM and gpx::hiprtc_PLATFORM for each HIP platform that can be built, and
# lists those in GPX_HIP_PLATFORMS. ROCm's own CMake package is not used, since it needs ROCm's
# compiler and knows one platform at a time.

include(CheckCXXSourceCompiles)

# Looks only in the tree that holds the headers, since two ROCms' interfaces differ.
function(find_rocm_library result name include_dir)
  cmake_path(GET include_dir PARENT_PATH prefix)
  find_library(${result} ${name} PATHS ${prefix} NO_DEFAULT_PATH
    PATH_SUFFIXES lib/${CMAKE_LIBRARY_ARCHITECTURE} lib64 lib)
endfunction()

# Sets GPX_COMGR_INCLUDE_DIR and GPX_COMGR_LIBRARY. HIP loads only the code of its own comgr.
function(find_comgr)
  set(places HINTS ${rocm_hints} PATH_SUFFIXES include)
  if(amd IN_LIST GPX_HIP_PLATFORMS)
    # ROCm 5 also has HIP's headers in hip/include.
    string(REGEX REPLACE "/hip/include$" /include folder ${GPX_HIP_INCLUDE_DIR})
    set(places PATHS ${folder} NO_DEFAULT_PATH)
  endif()
  find_path(GPX_COMGR_INCLUDE_DIR NAMES amd_comgr/amd_comgr.h amd_comgr.h ${places})
  if(GPX_COMGR_INCLUDE_DIR)
    find_rocm_library(GPX_COMGR_LIBRARY amd_comgr ${GPX_COMGR_INCLUDE_DIR})
  endif()
endfunction()

set(GPX_HIP_PLATFORMS "")
set(rocm_hints ${ROCM_PATH} $ENV{ROCM_PATH} $ENV{HIP_PATH} /opt/rocm)
find_path(GPX_HIP_INCLUDE_DIR hip/hip_runtime_api.h HINTS ${rocm_hints} PATH_SUFFIXES include)
if(NOT GPX_HIP_INCLUDE_DIR)
  message(STATUS "gpx: no HIP plugin: HIP's headers were not found; "
    "install libamdhip64-dev or set ROCM_PATH")
  return()
endif()

function(add_hip_platform platform)
  string(TOUPPER ${platform} macro)
  foreach(part hip hiprtc)
    add_library(gpx::${part}_${platform} INTERFACE IMPORTED GLOBAL)
    target_include_directories(gpx::${part}_${platform} INTERFACE ${GPX_HIP_INCLUDE_DIR} ${ARGN})
    target_compile_definitions(gpx::${part}_${platform} INTERFACE __HIP_PLATFORM_${macro}__)
  endforeach()
  set(GPX_HIP_PLATFORMS ${GPX_HIP_PLATFORMS} ${platform} PARENT_SCOPE)
endfunction()

# hiprtc is part of the runtime in ROCm 5.2, and only in a library of its own in ROCm 7.
find_rocm_library(GPX_HIP_LIBRARY amdhip64 ${GPX_HIP_INCLUDE_DIR})
if(GPX_HIP_LIBRARY)
  cmake_path(GET GPX_HIP_LIBRARY PARENT_PATH rocm_libraries)
  find_library(GPX_HIPRTC_LIBRARY NAMES hiprtc amdhip64 PATHS ${rocm_libraries} NO_DEFAULT_PATH)
  add_hip_platform(amd)
  target_link_libraries(gpx::hip_amd INTERFACE ${GPX_HIP_LIBRARY})
  target_link_libraries(gpx::hiprtc_amd INTERFACE ${GPX_HIPRTC_LIBRARY})
else()
  message(STATUS "gpx: no HIP plugin for AMD: libamdhip64 was not found "
    "beside ${GPX_HIP_INCLUDE_DIR}; install libamdhip64-dev or set ROCM_PATH")
endif()

find_package(CUDAToolkit 11.4 QUIET)
if(NOT TARGET CUDA::nvrtc OR NOT TARGET CUDA::cuda_driver OR NOT TARGET CUDA::cudart_static)
  message(STATUS "gpx: no HIP plugin for NVIDIA: no CUDA toolkit was found; set CUDAToolkit_ROOT")
  return()
endif()

function(check_hip_for_nvidia result)
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
  set(CMAKE_REQUIRED_QUIET ON)
  set(CMAKE_REQUIRED_INCLUDES ${GPX_HIP_INCLUDE_DIR} ${CUDAToolkit_INCLUDE_DIRS})
  set(CMAKE_REQUIRED_DEFINITIONS -D__HIP_PLATFORM_NVIDIA__)
  check_cxx_source_compiles("${ARGN}\n#include <hip/hip_runtime_api.h>" ${result})
endfunction()

check_hip_for_nvidia(GPX_HIP_FITS_CUDA)
if(NOT GPX_HIP_FITS_CUDA)
  check_hip_for_nvidia(GPX_HIP_FITS_CUDA_BRIDGED
    "#include \"${PROJECT_SOURCE_DIR}/backends/hip/platform/cuda_bridge.hpp\"")
  if(NOT GPX_HIP_FITS_CUDA_BRIDGED)
    message(STATUS "gpx: no HIP plugin for NVIDIA: "
      "the headers in ${GPX_HIP_INCLUDE_DIR} do not compile with CUDA ${CUDAToolkit_VERSION}")
    return()
  endif()
endif()

add_hip_platform(nvidia ${CUDAToolkit_INCLUDE_DIRS})
if(NOT GPX_HIP_FITS_CUDA)
  target_compile_definitions(gpx::hip_nvidia INTERFACE GPX_NEEDS_CUDA_BRIDGE)
endif()
# The driver is linked by name: as a CMake target, its stub's folder would enter the run path.
cmake_path(GET CUDA_cuda_driver_LIBRARY PARENT_PATH driver_folder)
add_library(gpx::cuda_driver INTERFACE IMPORTED GLOBAL)
target_link_libraries(gpx::cuda_driver INTERFACE -L${driver_folder} -lcuda)
target_link_libraries(gpx::hip_nvidia INTERFACE CUDA::cudart_static gpx::cuda_driver)
target_link_libraries(gpx::hiprtc_nvidia INTERFACE ${CUDA_nvrtc_LIBRARY})
