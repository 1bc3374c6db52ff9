// Some versions of HIP's NVIDIA headers declare the graph calls for nvcc alone. In this namespace
// these stand in for them, whichever version is in use.
#pragma once

#include <hip/hip_runtime_api.h>

// NOLINTBEGIN(readability-identifier-naming)
namespace gpx::hip {

inline constexpr auto hipStreamBeginCapture = [](hipStream_t stream, cudaStreamCaptureMode mode) {
  return hipCUDAErrorTohipError(cudaStreamBeginCapture(stream, mode));
};
inline constexpr auto hipStreamEndCapture = [](hipStream_t stream, hipGraph_t* graph) {
  return hipCUDAErrorTohipError(cudaStreamEndCapture(stream, graph));
};
inline constexpr auto hipGraphInstantiateWithFlags = [](hipGraphExec_t* result, hipGraph_t graph,
                                                        unsigned flags) {
  return hipCUDAErrorTohipError(cudaGraphInstantiateWithFlags(result, graph, flags));
};
inline constexpr auto hipGraphLaunch = [](hipGraphExec_t graph, hipStream_t stream) {
  return hipCUDAErrorTohipError(cudaGraphLaunch(graph, stream));
};
inline constexpr auto hipGraphDestroy = [](hipGraph_t graph) {
  return hipCUDAErrorTohipError(cudaGraphDestroy(graph));
};
inline constexpr auto hipGraphExecDestroy = [](hipGraphExec_t graph) {
  return hipCUDAErrorTohipError(cudaGraphExecDestroy(graph));
};

}  // namespace gpx::hip
// NOLINTEND(readability-identifier-naming)
