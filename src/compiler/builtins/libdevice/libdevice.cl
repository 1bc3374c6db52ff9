// OpenCL C's maths functions by CUDA's libdevice, which is much faster than libclc. remquo stays
// libclc's: libdevice gives 3 bits of the quotient, where OpenCL asks for 7.

#include "src/compiler/builtins/common/overloads.h"

// The families may come in any order.
#include "elementary.cl"
#include "parts.cl"
#include "powers.cl"
