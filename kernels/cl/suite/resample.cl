// Rotates and scales a picture, with four bilinear samples for each pixel.

kernel void resample(read_only image2d_t source, write_only image2d_t target, sampler_t sampler,
                     float4 matrix, float2 shift) {
  int2 pixel = (int2)(get_global_id(0), get_global_id(1));
  if (pixel.x >= get_image_width(target) || pixel.y >= get_image_height(target)) {
    return;
  }
  float4 sum = 0;
  for (int i = 0; i < 4; i++) {
    float2 p = convert_float2(pixel) + (float2)(0.25f + 0.5f * (i % 2), 0.25f + 0.5f * (i / 2));
    sum += read_imagef(source, sampler, (float2)(dot(matrix.xy, p), dot(matrix.zw, p)) + shift);
  }
  write_imagef(target, pixel, sum / 4);
}
