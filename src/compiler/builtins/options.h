// What the program is built with. gpx-clc replaces each call by its answer, so `which` must be a
// constant where the call is written.
#pragma once

enum {
  gpx_unsafe_maths,
  gpx_finite_maths,
  gpx_denormals_are_zero,
  gpx_exact_divide_and_sqrt,
  gpx_sm,  // 50, 70 or 80 on NVIDIA, and 0 on AMD.
  gpx_wave_size
};

int gpx_option(int which) __attribute__((const));
