// cl_amd_media_ops and cl_amd_media_ops2.

// ptxas makes one funnel shift of this, and unlike assembly it folds where the words are constants.
TERNARY(uint, amd_bitalign, upsample(x, y) >> (z & 31))
TERNARY(uint, amd_bytealign, amd_bitalign(x, y, z * 8))

// The mean of each pair of bytes, rounded up where the byte of `rounding` is odd.
HELPER uint mean_of_bytes(uint x, uint y, uint rounding) {
  const uint odd = x ^ y;
  return (x & y) + ((odd >> 1) & 0x7f7f7f7f) + (odd & rounding & 0x01010101);
}
TERNARY(uint, amd_lerp, mean_of_bytes(x, y, z))

BUILTIN uint amd_pack(float4 x) {
  return as_uint(convert_uchar4_sat_rte(x));
}

#define UNPACK(byte)                       \
  BUILTIN float amd_unpack##byte(uint x) { \
    return as_uchar4(x).s##byte;           \
  }                                        \
  VECTORS_1(float, amd_unpack##byte, uint)
UNPACK(0)
UNPACK(1)
UNPACK(2)
UNPACK(3)

// Sums of absolute differences, each added to `sum`.
HELPER uint sad_of_bytes(uint x, uint y, uint sum) {
  __asm__("vabsdiff4.u32.u32.u32.add %0, %1, %2, %0;" : "+r"(sum) : "r"(x), "r"(y));
  return sum;
}

// Leaves out the bytes where the reference is zero.
HELPER uint masked_sad(uint x, uint reference, uint sum) {
  return amd_sad(x & as_uint(as_uchar4(reference) != (uchar)0), reference, sum);
}

TERNARY(uint, amd_sad, sad_of_bytes(x, y, z))
TERNARY(uint, amd_sadhi, (amd_sad(x, y, 0) << 16) + z)
TERNARY(uint, amd_msad, masked_sad(x, y, z))
TERNARY(uint, amd_sadd, __nvvm_sad_ui(x, y, z))
TERNARY(uint, amd_sadw, amd_sadd(x >> 16, y >> 16, amd_sadd(x & 0xffff, y & 0xffff, z)))

BUILTIN uint amd_sad4(uint4 x, uint4 y, uint sum) {
  const uint4 sums = amd_sad(x, y, (uint4)(sum, 0, 0, 0));
  return sums.x + sums.y + sums.z + sums.w;
}

// Four sums of 16 bits, of the reference against the words at the first four bytes of x.
#define QUAD_SAD(name, sad)                                                              \
  BUILTIN ulong name(ulong x, uint reference, ulong sums) {                              \
    const uint4 words = convert_uint4((ulong4)x >> (ulong4)(0, 8, 16, 24));              \
    return as_ulong(                                                                     \
        convert_ushort4(sad(words, (uint4)reference, convert_uint4(as_ushort4(sums))))); \
  }                                                                                      \
  VECTORS_3(ulong, name, ulong, uint, ulong)
QUAD_SAD(amd_qsad, amd_sad)
QUAD_SAD(amd_mqsad, amd_msad)

BINARY(uint, amd_bfm, ((1u << x) - 1) << y)

// Shifts take their counts modulo 32, as these functions do.
#define BIT_FIELD(T)                                                           \
  BUILTIN T amd_bfe(T x, uint offset, uint width) {                            \
    return width % 32 == 0 ? 0 : (T)((uint)(x >> offset) << -width) >> -width; \
  }                                                                            \
  VECTORS_3(T, amd_bfe, T, uint, uint)
BIT_FIELD(int)
BIT_FIELD(uint)

#define ORDER_OF_THREE(T)                 \
  TERNARY(T, amd_min3, min(min(x, y), z)) \
  TERNARY(T, amd_max3, max(max(x, y), z)) \
  TERNARY(T, amd_median3, max(min(x, y), min(max(x, y), z)))
ORDER_OF_THREE(int)
ORDER_OF_THREE(uint)
ORDER_OF_THREE(float)
