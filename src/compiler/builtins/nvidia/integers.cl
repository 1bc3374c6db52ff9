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

// libclc rotates a vector both ways, and selects.
#define INTEGER_FUNCTIONS(T, U)                                                                 \
  TERNARY(T, mad_hi, (U)mul_hi(x, y) + (U)z)                                                    \
  UNARY(T, ctz, x == 0 ? 8 * sizeof(T) : sizeof(T) == 8 ? __builtin_ctzl(x) : __builtin_ctz(x)) \
  VECTORS_2(T, rotate, T, T)
EACH_INTEGER(INTEGER_FUNCTIONS)
