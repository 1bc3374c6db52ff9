// SipHash-2-4 of messages that are a whole number of 64-bit words.

typedef struct {
  ulong v0, v1, v2, v3;
} State;

static void sip_round(State* s) {
  s->v0 += s->v1;
  s->v2 += s->v3;
  s->v1 = rotate(s->v1, 13UL) ^ s->v0;
  s->v3 = rotate(s->v3, 16UL) ^ s->v2;
  s->v0 = rotate(s->v0, 32UL) + s->v3;
  s->v2 += s->v1;
  s->v1 = rotate(s->v1, 17UL) ^ s->v2;
  s->v3 = rotate(s->v3, 21UL) ^ s->v0;
  s->v2 = rotate(s->v2, 32UL);
}

static void absorb(State* s, ulong word) {
  s->v3 ^= word;
  sip_round(s);
  sip_round(s);
  s->v0 ^= word;
}

__kernel void siphash(__global const ulong* messages, __global ulong* hashes, int words,
                      ulong2 key) {
  const size_t i = get_global_id(0);
  State s = {key.x ^ 0x736f6d6570736575UL, key.y ^ 0x646f72616e646f6dUL,
             key.x ^ 0x6c7967656e657261UL, key.y ^ 0x7465646279746573UL};
  for (int w = 0; w < words; w++) {
    absorb(&s, messages[i * words + w]);
  }
  absorb(&s, (ulong)(8 * words) << 56);
  s.v2 ^= 0xff;
  for (int r = 0; r < 4; r++) {
    sip_round(&s);
  }
  hashes[i] = s.v0 ^ s.v1 ^ s.v2 ^ s.v3;
}
