// Images in plain memory. An image points at its header.

#define GPX_PLAIN_MEMORY_ONLY
#include "library.h"
#include "src/compiler/include/gpx/detail/sampling.h"

// gpx-clc makes this a constant where it knows the format, and else a load from the header.
int gpx_image_format(const __global void* header) __attribute__((const));

#define GPX_FORMAT_OF gpx_image_format
#define GPX_FETCH(view, at) gpx_read_pixel(view, at, 0)
#define GPX_SAMPLE gpx_sample
#define GPX_SAMPLE_AT_INDEX gpx_sample_at_index
#include "src/compiler/include/gpx/detail/opencl_images.h"
