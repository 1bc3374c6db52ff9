// NVIDIA runs shifts, logic and additions on one pipe, while its multiply-add pipe stands idle.
// With BALANCE_PIPES, additions move there as `a * one + b`, where the compiler cannot know that
// `one` is 1. Written in PTX, because compilers factor `one` out of sums.
FUNCTION word add(word a, word b, uint one) {
#ifdef BALANCE_PIPES
  uint sum;
  INLINE_PTX("mad.lo.u32 %0, %1, %2, %3;" : "=r"(sum) : "r"(a), "r"(one), "r"(b));
  return sum;
#else
  return a + b;
#endif
}

#ifdef FAST_DOUBLES
// An H100 has as many lanes for doubles as for integers, so they can take some of the shifts. A
// word with 32 zeros above it is a denormal double, whose product is rounded to whole steps like an
// integer's. That is exact below 2^53.
FUNCTION uint low_word_of_product(uint x, double factor) {
  uint low;
  INLINE_PTX(
      "{ .reg .f64 wide; .reg .b32 high; mov.b64 wide, {%1, 0};"
      "  mul.rz.f64 wide, wide, %2; mov.b64 {%0, high}, wide; }" : "=r"(low) : "r"(x),
      "d"(factor));
  return low;
}

FUNCTION uint shift_as_double(uint x, uint bits) {
  return low_word_of_product(x, 1.0 / (1u << bits));
}

// Shifts two copies of the word, side by side. `bits` must be at least 11.
FUNCTION uint rotate_as_double(uint x, uint bits) {
  return low_word_of_product(x, (0x1p32 + 1) / (1u << bits));
}
#endif

// AMD's gfx9 has no exclusive or of three words, but has these. Left to itself, the compiler merges
// sums first, and then misses most of them. Constants stay out of the assembly, so that they fold.
#if defined(GFX9) && defined(__AMDGCN__)
#define THREE_WORD_INSTRUCTION(function, instruction, meaning)                      \
  FUNCTION word function(word a, word b, word c) {                                  \
    if (__builtin_constant_p(a) && __builtin_constant_p(b)) {                       \
      return meaning;                                                               \
    }                                                                               \
    word result;                                                                    \
    __asm__(instruction " %0, %1, %2, %3" : "=v"(result) : "v"(a), "v"(b), "v"(c)); \
    return result;                                                                  \
  }
THREE_WORD_INSTRUCTION(xor_add, "v_xad_u32", (a ^ b) + c)
THREE_WORD_INSTRUCTION(add3, "v_add3_u32", a + b + c)
THREE_WORD_INSTRUCTION(pick_bits, "v_bfi_b32", (a & b) | (~a & c))
#endif
