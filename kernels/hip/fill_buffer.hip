// clang-format off
#include "words.h"
#include "../common/fill_buffer.h"
// clang-format on
