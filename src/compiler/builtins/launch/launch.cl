// The built-in functions that need hidden arguments; see src/hal/hidden_arguments.hpp.
#include "printf.cl"
#include "work_items.cl"
