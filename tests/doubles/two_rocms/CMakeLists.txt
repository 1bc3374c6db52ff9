# Configures only if GpxFindHip takes every part of ROCm from one of two installed trees.
cmake_minimum_required(VERSION 3.22)
project(two_rocms CXX)

set(chosen ${PROJECT_BINARY_DIR}/rocm-6.3)
set(other ${PROJECT_BINARY_DIR}/rocm-5.7)
foreach(file ${chosen}/include/hip/hip_runtime_api.h ${chosen}/include/amd_comgr/amd_comgr.h
    ${chosen}/lib/libamdhip64.so ${chosen}/lib/libhiprtc.so ${chosen}/lib/libamd_comgr.so
    ${other}/include/amd_comgr/amd_comgr.h ${other}/lib/libamdhip64.so ${other}/lib/libamd_comgr.so)
  file(WRITE ${file} "")
endforeach()

set(parts HIP_INCLUDE_DIR HIP_LIBRARY HIPRTC_LIBRARY COMGR_INCLUDE_DIR COMGR_LIBRARY)
foreach(part IN LISTS parts)
  unset(GPX_${part} CACHE)
endforeach()
set(ROCM_PATH ${chosen})
set(CMAKE_PREFIX_PATH ${other})
set(CMAKE_DISABLE_FIND_PACKAGE_CUDAToolkit ON)
include(../../../cmake/GpxFindHip.cmake)
find_comgr()

foreach(part IN LISTS parts)
  cmake_path(IS_PREFIX chosen "${GPX_${part}}" is_inside)
  if(NOT is_inside)
    message(FATAL_ERROR "GPX_${part} is ${GPX_${part}}, which is not in ${chosen}")
  endif()
endforeach()
