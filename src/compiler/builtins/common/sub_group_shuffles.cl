// cl_khr_subgroup_shuffle and cl_khr_subgroup_shuffle_relative, from the vendor's own
// `uint sub_group_shuffle(uint, uint)`.

BUILTIN ulong sub_group_shuffle(ulong x, uint lane) {
  const uint2 words = as_uint2(x);
  return as_ulong((uint2)(sub_group_shuffle(words.lo, lane), sub_group_shuffle(words.hi, lane)));
}

#define SHUFFLE_AS(T, Bits, Carrier)                                     \
  BUILTIN T sub_group_shuffle(T x, uint lane) {                          \
    return as_##T((Bits)sub_group_shuffle((Carrier)as_##Bits(x), lane)); \
  }
SHUFFLE_AS(char, uchar, uint)
SHUFFLE_AS(uchar, uchar, uint)
SHUFFLE_AS(short, ushort, uint)
SHUFFLE_AS(ushort, ushort, uint)
SHUFFLE_AS(half, ushort, uint)
SHUFFLE_AS(int, uint, uint)
SHUFFLE_AS(float, uint, uint)
SHUFFLE_AS(long, ulong, ulong)
SHUFFLE_AS(double, ulong, ulong)

#define RELATIVE_SHUFFLES(T, U)                                    \
  BUILTIN T sub_group_shuffle_xor(T x, uint mask) {                \
    return sub_group_shuffle(x, get_sub_group_local_id() ^ mask);  \
  }                                                                \
  BUILTIN T sub_group_shuffle_up(T x, uint delta) {                \
    return sub_group_shuffle(x, get_sub_group_local_id() - delta); \
  }                                                                \
  BUILTIN T sub_group_shuffle_down(T x, uint delta) {              \
    return sub_group_shuffle(x, get_sub_group_local_id() + delta); \
  }
EACH_TYPE(RELATIVE_SHUFFLES)
