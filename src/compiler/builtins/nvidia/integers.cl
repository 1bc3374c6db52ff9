// The integer functions that libclc lacks, or takes several instructions for.

BINARY(int, mul_hi, __nvvm_mulhi_i(x, y))
BINARY(uint, mul_hi, __nvvm_mulhi_ui(x, y))
BINARY(long, mul_hi, ((__int128)x * y) >> 64)
BINARY(ulong, mul_hi, ((unsigned __int128)x * y) >> 64)

// The result is defined only for factors of 24 bits, and the GPU multiplies all 32 faster.
BINARY(uint, mul24, (x * y))
BINARY(int, mul24, mul24((uint)x, (uint)y))
TERNARY(uint, mad24, mul24(x, y) + z)
TERNARY(int, mad24, mad24((uint)x, (uint)y, (uint)z))

BUILTIN uint abs_diff(int x, int y) {
  return __nvvm_sad_i(x, y, 0);
}
VECTORS_2(uint, abs_diff, int, int)
BINARY(uint, abs_diff, __nvvm_sad_ui(x, y, 0))

#define ROTATIONS(Signed, bits)                            \
  BINARY(Signed, rotate, __builtin_rotateleft##bits(x, y)) \
  BINARY(u##Signed, rotate, __builtin_rotateleft##bits(x, y))
ROTATIONS(char, 8)
ROTATIONS(short, 16)
ROTATIONS(int, 32)
ROTATIONS(long, 64)

#define INTEGER_FUNCTIONS(T, U)              \
  TERNARY(T, mad_hi, (U)mul_hi(x, y) + (U)z) \
  UNARY(T, ctz, x == 0 ? 8 * sizeof(T) : sizeof(T) == 8 ? __builtin_ctzl(x) : __builtin_ctz(x))
EACH_INTEGER(INTEGER_FUNCTIONS)
