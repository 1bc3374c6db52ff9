// clang-format off
#include "words.h"
#include "../common/probes.h"
// clang-format on
