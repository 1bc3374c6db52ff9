// One Jacobi step in a cube whose faces are held fixed.

#define AT(x, y, z) (((z) * n + (y)) * n + (x))

kernel void stencil_3d(global const float* restrict in, global float* restrict out, uint n) {
  const size_t x = get_global_id(0), y = get_global_id(1), z = get_global_id(2);
  if (x == 0 || y == 0 || z == 0 || x == n - 1 || y == n - 1 || z == n - 1) {
    out[AT(x, y, z)] = in[AT(x, y, z)];
    return;
  }
  out[AT(x, y, z)] = (in[AT(x - 1, y, z)] + in[AT(x + 1, y, z)] + in[AT(x, y - 1, z)] +
                      in[AT(x, y + 1, z)] + in[AT(x, y, z - 1)] + in[AT(x, y, z + 1)]) /
                     6.0f;
}
