#pragma once

#include <gpx/export.hpp>

/// Does the job on standard input, and returns gpx-clc's exit status.
extern "C" GPX_API int gpx_clc_run();
