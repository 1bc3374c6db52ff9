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
