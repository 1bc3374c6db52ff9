#include "src/base/digest.hpp"

#include <fmt/format.h>
#include <openssl/sha.h>

#include <array>

namespace gpx::base {

std::string digest_of(std::string_view bytes) {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), digest.data());
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

}  // namespace gpx::base
