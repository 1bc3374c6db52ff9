// SHA-256 crypt for passwords of any length.

// Every message is made of pieces of one private array of big-endian words. Each piece starts at a
// word. The padding is the byte 0x80 and 35 zeros.
#define PASSWORD_AT 0
#define SALT_AT 64
#define DIGEST_AT 68
#define PADDING_AT 76
#define MATERIAL_WORDS 85

// The ids of the messages that are hashed before the rounds. Ids 0 to 7 are kind_of_round's.
#define ALTERNATE 8
#define REPEATED_PASSWORD 9
#define INITIAL 10
#define REPEATED_SALT 11

typedef struct {
  uint at;      // In words.
  uint length;  // In bytes.
} Piece;

typedef struct {
  uint message;
  uint password_length;
  uint salt_length;
  uint salt_repeats;
} Recipe;

FUNCTION uint count_pieces(Recipe recipe) {
  uint count = 2 + (recipe.password_length + 31) / 32;
  switch (recipe.message) {
    case ALTERNATE:
      return 3;
    case REPEATED_PASSWORD:
      return recipe.password_length;
    case REPEATED_SALT:
      return recipe.salt_repeats;
    case INITIAL:
      for (uint bits = recipe.password_length; bits != 0; bits >>= 1) {
        ++count;
      }
      return count;
    default:
      return 4;
  }
}

FUNCTION Piece piece_of(Recipe recipe, uint index) {
  const uint length = recipe.password_length;
  const Piece password = {PASSWORD_AT, length};
  const Piece salt = {SALT_AT, recipe.salt_length};
  const Piece nothing = {0, 0};
  Piece digest = {DIGEST_AT, 32};
  if (recipe.message < ALTERNATE) {
    if (index == 1) {
      return (recipe.message & WITH_SALT) != 0 ? salt : nothing;
    }
    if (index == 2) {
      return (recipe.message & WITH_PASSWORD) != 0 ? password : nothing;
    }
    return (index == 0) == ((recipe.message & PASSWORD_FIRST) != 0) ? password : digest;
  }
  if (recipe.message == REPEATED_SALT || (recipe.message != REPEATED_PASSWORD && index == 1)) {
    return salt;
  }
  if (recipe.message != INITIAL || index == 0) {
    return password;
  }
  // As many bytes of the digest as the password has, then a piece for each bit of its length.
  const uint before = (index - 2) * 32;
  if (before < length) {
    digest.length = length - before < 32 ? length - before : 32;
    return digest;
  }
  return ((length >> (index - 2 - (length + 31) / 32)) & 1) != 0 ? digest : password;
}

// Puts 32 bytes after the first `filled` of `window`. Those past a piece's end do no harm, since
// the next piece overwrites them.
FUNCTION void append(uint* window, uint filled, const uint* words) {
  uint* to = window + filled / 4;
  const uint skew = 8 * (filled % 4);
  uint before = (uint)((ulong)to[0] >> (32 - skew));
#pragma unroll
  for (int i = 0; i <= 8; ++i) {
    const uint next = i < 8 ? words[i] : 0;
    to[i] = (uint)((((ulong)before << 32) | next) >> skew);
    before = next;
  }
}

FUNCTION void hash_message(const uint* material, Recipe recipe, uint* state) {
  const uint pieces = count_pieces(recipe);
  uint next = 0;
  uint total = 0;
  Piece piece = {0, 0};
  // A block, and what the last append put beyond it.
  uint window[24];
  uint filled = 0;
  window[0] = 0;
  sha256_start(state);
  for (uint done = 0; done < total + 9; done += 64, filled -= 64) {
    while (filled < 64) {
      if (piece.length == 0) {
        const Piece padding = {next == pieces ? PADDING_AT : PADDING_AT + 1U, 32};
        piece = next < pieces ? piece_of(recipe, next) : padding;
        total += next < pieces ? piece.length : 0;
        ++next;
      }
      append(window, filled, material + piece.at);
      const uint taken = piece.length < 32 ? piece.length : 32;
      filled += taken;
      piece.length -= taken;
      piece.at += 8;
    }
    uint w[16];
#pragma unroll
    for (int i = 0; i < 16; ++i) {
      w[i] = window[i];
      if (i < 8) {
        window[i] = window[16 + i];
      }
    }
    if (total + 9 <= done + 64) {
      w[15] = total * 8;
    }
    sha256_compress(state, w, 1);
  }
}

FUNCTION void start_material(uint* material) {
#pragma unroll 1
  for (int i = 0; i < MATERIAL_WORDS; ++i) {
    material[i] = i == PADDING_AT ? 0x80000000U : 0;
  }
}

FUNCTION void set_text(uint* words, const GLOBAL uchar* text, uint length) {
  for (uint i = 0; i < length; ++i) {
    words[i / 4] |= (uint)text[i] << (24 - 8 * (i % 4));
  }
}

FUNCTION void set_digest(uint* material, const uint* digest) {
#pragma unroll
  for (int i = 0; i < 8; ++i) {
    material[DIGEST_AT + i] = digest[i];
  }
}

// Password `id` is the text from `ends[id]` up to `ends[id + 1]`. The salt begins the text.
KERNEL void start(GLOBAL uint* state, ulong row_size, ulong first, ulong end,
                  const GLOBAL uchar* text, const GLOBAL ulong* ends) {
  const ulong id = first + global_id();
  if (id >= end) {
    return;
  }
  Recipe recipe = {ALTERNATE, (uint)(ends[id + 1] - ends[id]), (uint)ends[0], 0};
  uint material[MATERIAL_WORDS];
  start_material(material);
  set_text(material + PASSWORD_AT, text + ends[id], recipe.password_length);
  set_text(material + SALT_AT, text, recipe.salt_length);
  state += id;
#pragma unroll 1
  for (; recipe.message <= REPEATED_SALT; ++recipe.message) {
    uint digest[8];
    hash_message(material, recipe, digest);
    if (recipe.message == ALTERNATE) {
      set_digest(material, digest);
      continue;
    }
    recipe.salt_repeats = 16 + (digest[0] >> 24);
    const bool is_salt = recipe.message == REPEATED_SALT;
    const uint row = is_salt ? SALT_ROW : recipe.message == INITIAL ? DIGEST_ROW : PASSWORD_ROW;
#pragma unroll
    for (uint i = 0; i < 8; ++i) {
      if (i < 4 || !is_salt) {
        state[(row + i) * row_size] = digest[i];
      }
    }
  }
}

KERNEL void rounds(GLOBAL uint* state, ulong row_size, ulong first, ulong end, uint round,
                   uint last_round, const GLOBAL ulong* ends) {
  const ulong id = first + global_id();
  if (id >= end) {
    return;
  }
  Recipe recipe = {0, (uint)(ends[id + 1] - ends[id]), (uint)ends[0], 0};
  uint material[MATERIAL_WORDS];
  start_material(material);
  for (uint i = 0; 4 * i < recipe.password_length; ++i) {
    material[PASSWORD_AT + i] = state[(PASSWORD_ROW + i % 8) * row_size + id];
  }
#pragma unroll
  for (uint i = 0; i < 4; ++i) {
    material[SALT_AT + i] = state[(SALT_ROW + i) * row_size + id];
  }
  uint digest[8];
#pragma unroll
  for (uint i = 0; i < 8; ++i) {
    digest[i] = state[(DIGEST_ROW + i) * row_size + id];
  }
#pragma unroll 1
  for (; round <= last_round; ++round) {
    set_digest(material, digest);
    recipe.message = kind_of_round(round);
    hash_message(material, recipe, digest);
  }
#pragma unroll
  for (uint i = 0; i < 8; ++i) {
    state[(DIGEST_ROW + i) * row_size + id] = digest[i];
  }
}
