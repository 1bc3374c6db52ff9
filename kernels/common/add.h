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
