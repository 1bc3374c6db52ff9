// A 3 x 3 median filter of a grey picture, which is black beyond its edges.

constant sampler_t bordered = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;

void order(float* a, float* b) {
  float low = fmin(*a, *b);
  *b = fmax(*a, *b);
  *a = low;
}

float grey_at(read_only image2d_t picture, int x, int y) {
  return read_imagef(picture, bordered, (int2)(x, y)).x;
}

kernel void median(read_only image2d_t in, write_only image2d_t out) {
  int x = get_global_id(0), y = get_global_id(1);
  float window[9];
  for (int i = 0; i < 9; i++) {
    window[i] = grey_at(in, x + i % 3 - 1, y + i / 3 - 1);
  }
  for (int i = 0; i < 5; i++) {
    for (int j = i + 1; j < 9; j++) {
      order(&window[i], &window[j]);
    }
  }
  write_imagef(out, (int2)(x, y), (float4)(window[4]));
}
