// Macros that define a built-in function for each of its types and widths.
#pragma once

// With every overload declared, a call here resolves as it does in a program, whichever library
// defines it, and -Wmissing-prototypes reports a definition that OpenCL C does not have.
#define cl_khr_subgroup_shuffle 1
#define cl_khr_subgroup_shuffle_relative 1
#define __opencl_c_atomic_order_seq_cst 1
#define __opencl_c_atomic_scope_all_devices 1
#define __opencl_c_atomic_scope_device 1
#define __opencl_c_named_address_space_builtins 1
#define __opencl_c_work_group_collective_functions 1
#include <opencl-c.h>

#include "src/compiler/builtins/options.h"

#pragma OPENCL EXTENSION cl_khr_fp16 : enable

#define BUILTIN __attribute__((overloadable, always_inline))
#define HELPER static BUILTIN

// Each of these applies the macro M to every member of a set, followed by the other arguments.

// M(N, ...), where N is the suffix of a type's name.
#define EACH_VECTOR_WIDTH(M, ...) \
  M(2, __VA_ARGS__) M(3, __VA_ARGS__) M(4, __VA_ARGS__) M(8, __VA_ARGS__) M(16, __VA_ARGS__)
#define EACH_WIDTH(M, ...) M(, __VA_ARGS__) EACH_VECTOR_WIDTH(M, __VA_ARGS__)

// M(N, L, H, low, high, ...): a vector of N lanes is the L lanes `low`, then the H lanes `high`.
#define EACH_SPLIT(M, ...)        \
  M(2, , , s0, s1, __VA_ARGS__)   \
  M(3, 2, , s01, s2, __VA_ARGS__) \
  M(4, 2, 2, lo, hi, __VA_ARGS__) \
  M(8, 4, 4, lo, hi, __VA_ARGS__) \
  M(16, 8, 8, lo, hi, __VA_ARGS__)

// M(T, U), where U is the unsigned type of T's size.
#define EACH_INTEGER(M) \
  M(char, uchar)        \
  M(uchar, uchar)       \
  M(short, ushort)      \
  M(ushort, ushort)     \
  M(int, uint)          \
  M(uint, uint)         \
  M(long, ulong)        \
  M(ulong, ulong)
#define EACH_TYPE(M) EACH_INTEGER(M) M(half, ushort) M(float, uint) M(double, ulong)

// M(space, ...). On NVIDIA a function of a generic pointer has the symbol of the private one.
#define EACH_WRITABLE_SPACE(M, ...) \
  M(__global, __VA_ARGS__) M(__local, __VA_ARGS__) M(__generic, __VA_ARGS__)
#define EACH_READABLE_SPACE(M, ...) EACH_WRITABLE_SPACE(M, __VA_ARGS__) M(__constant, __VA_ARGS__)

// VECTORS_n defines the vector overloads of `R name(A, ...)`, a scalar function of n arguments.
#define SPLIT_1(N, L, H, low, high, R, name, A) \
  BUILTIN R##N name(A##N a) {                   \
    return (R##N)(name(a.low), name(a.high));   \
  }
#define SPLIT_2(N, L, H, low, high, R, name, A, B)           \
  BUILTIN R##N name(A##N a, B##N b) {                        \
    return (R##N)(name(a.low, b.low), name(a.high, b.high)); \
  }
#define SPLIT_3(N, L, H, low, high, R, name, A, B, C)                       \
  BUILTIN R##N name(A##N a, B##N b, C##N c) {                               \
    return (R##N)(name(a.low, b.low, c.low), name(a.high, b.high, c.high)); \
  }
#define VECTORS_1(R, name, A) EACH_SPLIT(SPLIT_1, R, name, A)
#define VECTORS_2(R, name, A, B) EACH_SPLIT(SPLIT_2, R, name, A, B)
#define VECTORS_3(R, name, A, B, C) EACH_SPLIT(SPLIT_3, R, name, A, B, C)

// These define a function of one, two or three T, named x, y and z, for scalars and vectors.
#define UNARY(T, name, result) \
  BUILTIN T name(T x) {        \
    return result;             \
  }                            \
  VECTORS_1(T, name, T)
#define BINARY(T, name, result) \
  BUILTIN T name(T x, T y) {    \
    return result;              \
  }                             \
  VECTORS_2(T, name, T, T)
#define TERNARY(T, name, result)  \
  BUILTIN T name(T x, T y, T z) { \
    return result;                \
  }                               \
  VECTORS_3(T, name, T, T, T)

// Defines the other overloads of `T name(T, __generic Out*)`, which has a second result.
#define SPLIT_WITH_OUTPUT(N, L, H, low, high, T, name, Out)                 \
  BUILTIN T##N name(T##N x, __generic Out##N* out) {                        \
    Out##L first;                                                           \
    Out##H second;                                                          \
    const T##N result = (T##N)(name(x.low, &first), name(x.high, &second)); \
    *out = (Out##N)(first, second);                                         \
    return result;                                                          \
  }
#define OUTPUT_IN_SPACE(N, space, T, name, Out)  \
  BUILTIN T##N name(T##N x, space Out##N* out) { \
    return name(x, (__generic Out##N*)out);      \
  }
#define WITH_OUTPUT(T, name, Out)                     \
  EACH_SPLIT(SPLIT_WITH_OUTPUT, T, name, Out)         \
  EACH_WIDTH(OUTPUT_IN_SPACE, __global, T, name, Out) \
  EACH_WIDTH(OUTPUT_IN_SPACE, __local, T, name, Out)
