// Lennard-Jones forces from a list of neighbours, in double precision.

#pragma OPENCL EXTENSION cl_khr_fp64 : enable

__kernel void molecules(__global const double4* restrict position,
                        __global const int* restrict neighbours, __global double4* restrict force,
                        const int atoms, const int per_atom, const double cutoff_squared) {
  const int i = get_global_id(0);
  const double4 own = position[i];
  double4 sum = 0.0;
  for (int n = 0; n < per_atom; n++) {
    const int j = neighbours[n * atoms + i];
    double4 d = own - position[j];
    d.w = 0.0;
    const double r2 = d.x * d.x + d.y * d.y + d.z * d.z;
    if (j != i && r2 < cutoff_squared) {
      const double inverse2 = 1.0 / r2;
      const double inverse6 = inverse2 * inverse2 * inverse2;
      sum += d * (inverse2 * inverse6 * (48.0 * inverse6 - 24.0));
    }
  }
  force[i] = sum;
}
