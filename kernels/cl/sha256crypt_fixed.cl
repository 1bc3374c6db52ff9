// clang-format off
#include "words.h"
#include "../common/arithmetic.h"
#include "../common/sha256_block.h"
#include "../common/sha256crypt_state.h"
#include "../common/sha256crypt_fixed.h"
// clang-format on
