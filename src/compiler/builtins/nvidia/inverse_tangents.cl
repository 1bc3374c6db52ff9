// atan and atan2 of a float, without the branches of libdevice's.

// For a tangent from 0 to 1. The coefficients minimise the largest relative error there.
HELPER float angle_in_first_octant(float tangent) {
  const float square = tangent * tangent;
  float sum = fma(square, 0.0029738671f, -0.0165783225f);
  sum = fma(square, sum, 0.0435489523f);
  sum = fma(square, sum, -0.0758019672f);
  sum = fma(square, sum, 0.106787657f);
  sum = fma(square, sum, -0.142141662f);
  sum = fma(square, sum, 0.199941322f);
  sum = fma(square, sum, -0.333331668f);
  return fma(square * sum, tangent, tangent);
}

BUILTIN float atan(float x) {
  const bool is_steep = fabs(x) > 1;
  const float inverse = native_recip(fabs(x));
  const float angle = angle_in_first_octant(is_steep ? inverse : fabs(x));
  return copysign(is_steep ? M_PI_2_F - angle : angle, x);
}
VECTORS_1(float, atan, float)

BUILTIN float atan2(float y, float x) {
  const bool is_steep = fabs(y) > fabs(x);
  const float shorter = is_steep ? fabs(x) : fabs(y);
  const float longer = is_steep ? fabs(y) : fabs(x);
  const float ratio = shorter / longer;
  // Two zeros point along the axis, and two infinities along the diagonal.
  const float tangent = shorter == longer ? (longer == 0 ? 0 : 1) : ratio;
  float angle = angle_in_first_octant(tangent);
  angle = is_steep ? M_PI_2_F - angle : angle;
  return copysign(signbit(x) ? M_PI_F - angle : angle, y);
}
VECTORS_2(float, atan2, float, float)
