// The relational functions of half. As with the operators, true is 1 in a scalar and -1 in a lane.

#define HALF_RELATIONS(N, Truth)                       \
  BUILTIN Truth isequal(half##N x, half##N y) {        \
    return x == y;                                     \
  }                                                    \
  BUILTIN Truth isnotequal(half##N x, half##N y) {     \
    return x != y;                                     \
  }                                                    \
  BUILTIN Truth isgreater(half##N x, half##N y) {      \
    return x > y;                                      \
  }                                                    \
  BUILTIN Truth isgreaterequal(half##N x, half##N y) { \
    return x >= y;                                     \
  }                                                    \
  BUILTIN Truth isless(half##N x, half##N y) {         \
    return x < y;                                      \
  }                                                    \
  BUILTIN Truth islessequal(half##N x, half##N y) {    \
    return x <= y;                                     \
  }                                                    \
  BUILTIN Truth islessgreater(half##N x, half##N y) {  \
    return x < y || x > y;                             \
  }                                                    \
  BUILTIN Truth isordered(half##N x, half##N y) {      \
    return x == x && y == y;                           \
  }                                                    \
  BUILTIN Truth isunordered(half##N x, half##N y) {    \
    return x != x || y != y;                           \
  }                                                    \
  BUILTIN Truth isnan(half##N x) {                     \
    return x != x;                                     \
  }                                                    \
  BUILTIN Truth isinf(half##N x) {                     \
    return fabs(x) == (half)INFINITY;                  \
  }                                                    \
  BUILTIN Truth isfinite(half##N x) {                  \
    return fabs(x) < (half)INFINITY;                   \
  }                                                    \
  BUILTIN Truth isnormal(half##N x) {                  \
    return isfinite(x) && fabs(x) >= HALF_MIN;         \
  }                                                    \
  BUILTIN Truth signbit(half##N x) {                   \
    return as_short##N(x) < (short)0;                  \
  }
#define HALF_VECTOR_RELATIONS(N, Truth) HALF_RELATIONS(N, Truth##N)
HALF_RELATIONS(, int)
EACH_VECTOR_WIDTH(HALF_VECTOR_RELATIONS, short)

#define HALF_SELECT(N, Choice)                                         \
  BUILTIN half##N select(half##N x, half##N y, Choice##N choice) {     \
    return as_half##N(select(as_short##N(x), as_short##N(y), choice)); \
  }
EACH_WIDTH(HALF_SELECT, short)
EACH_WIDTH(HALF_SELECT, ushort)

#define HALF_BITSELECT(N, Bits)                                                           \
  BUILTIN half##N bitselect(half##N x, half##N y, half##N choice) {                       \
    return as_half##N(bitselect(as_##Bits##N(x), as_##Bits##N(y), as_##Bits##N(choice))); \
  }
EACH_WIDTH(HALF_BITSELECT, ushort)
