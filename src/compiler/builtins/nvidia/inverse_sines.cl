// asin and acos of a float. OpenCL allows 4 ULP, twice what libdevice keeps, so the square root
// need not be refined.

// For a sine up to 9/16. The coefficients minimise the largest relative error there.
HELPER float small_angle(float sine) {
  const float square = sine * sine;
  float sum = fma(square, 0.0513076436f, 0.0184308485f);
  sum = fma(square, sum, 0.0467090643f);
  sum = fma(square, sum, 0.0748487019f);
  sum = fma(square, sum, 0.166670219f);
  return fma(square * sum, sine, sine);
}

HELPER bool is_near_one(float x) {
  return fabs(x) > 0.5625f;
}

// asin(|x|), or acos(|x|) / 2 where |x| is near 1.
HELPER float reduced_angle(float x) {
  const float sine_of_half = native_sqrt(fma(fabs(x), -0.5f, 0.5f));
  return small_angle(is_near_one(x) ? sine_of_half : fabs(x));
}

BUILTIN float asin(float x) {
  const float angle = reduced_angle(x);
  return copysign(is_near_one(x) ? fma(angle, -2.0f, M_PI_2_F) : angle, x);
}
VECTORS_1(float, asin, float)

BUILTIN float acos(float x) {
  const float angle = reduced_angle(x);
  const float of_magnitude = is_near_one(x) ? 2 * angle : M_PI_2_F - angle;
  return x < 0 ? M_PI_F - of_magnitude : of_magnitude;
}
VECTORS_1(float, acos, float)
