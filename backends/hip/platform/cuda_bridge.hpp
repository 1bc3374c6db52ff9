// Lets HIP headers that predate CUDA 12 or 13 compile, by standing in for what CUDA removed or
// changed. gpx calls none of it. Used only where the configure step finds that it is needed.
#pragma once
#pragma GCC system_header

#include <cuda.h>
#include <cuda_fp16.h>
#include <cuda_runtime_api.h>

struct gpxOldDeviceProp : cudaDeviceProp {
  int clockRate = 0;
  int memoryClockRate = 0;
  int computeMode = 0;
  int kernelExecTimeoutEnabled = 0;
  int cooperativeMultiDeviceLaunch = 0;
};
#define cudaDeviceProp gpxOldDeviceProp

#define cudaDevAttrCooperativeMultiDeviceLaunch cudaDevAttrCooperativeLaunch
#define cudaBindTexture(...) cudaErrorNotSupported
#define cudaBindTexture2D(...) cudaErrorNotSupported
#define cudaGetTextureAlignmentOffset(...) cudaErrorNotSupported
#define cudaLaunchCooperativeKernelMultiDevice(...) cudaErrorNotSupported
#undef cudaMemAdvise
#define cudaMemAdvise(...) cudaErrorNotSupported
#undef cudaMemPrefetchAsync
#define cudaMemPrefetchAsync(...) cudaErrorNotSupported
#undef cuCtxCreate
#define cuCtxCreate(...) CUDA_ERROR_NOT_SUPPORTED
