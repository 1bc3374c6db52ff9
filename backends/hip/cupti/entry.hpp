#pragma once

#include <gpx/export.hpp>

#include "src/hal/counters.hpp"

/// The counters of the current CUDA context, which is of `device`. The caller deletes them.
extern "C" GPX_API gpx::backend::Counters* gpx_cupti_create(int device);
