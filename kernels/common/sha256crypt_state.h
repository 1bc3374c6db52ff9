// What a password carries from launch to launch: 20 big-endian words, each in a row of its own that
// holds that word of every password. Mirrors workloads/sha256crypt/batch.cpp.

#define DIGEST_ROW 0
// The scheme's stand-ins for the password, which repeats these 32 bytes, and for the salt.
#define PASSWORD_ROW 8
#define SALT_ROW 16

// A round hashes the digest and the password, in an order that alternates. Between them stand the
// salt, in two rounds of three, and the password again, in six of seven.
#define PASSWORD_FIRST 1
#define WITH_SALT 2
#define WITH_PASSWORD 4

FUNCTION uint kind_of_round(uint round) {
  return (round & 1) | (round % 3 != 0 ? WITH_SALT : 0) | (round % 7 != 0 ? WITH_PASSWORD : 0);
}
