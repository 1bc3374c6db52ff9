// The prelude of every OpenCL C program that runs on HIP. It only declares: gpx's built-in
// libraries and the vendor's define the functions.
#undef __OPENCL_VERSION__
#define __OPENCL_VERSION__ __OPENCL_C_VERSION__
#undef __IMAGE_SUPPORT__
#define __IMAGE_SUPPORT__ 1
