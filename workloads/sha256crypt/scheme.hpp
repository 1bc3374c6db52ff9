#pragma once

#include <array>
#include <cstdint>
#include <string>

/// The host's side of the `$5$` scheme.
namespace gpx::workloads::sha256crypt {

inline constexpr std::size_t max_password_length = 256;
inline constexpr std::uint64_t default_rounds = 5000;

/// Big-endian words.
using Digest = std::array<std::uint32_t, 8>;

struct Setting {
  /// Cuts the salt to 16 bytes, as crypt(3) does. Throws InvalidArgument for a salt or round count
  /// that crypt(3) would refuse or change.
  Setting(std::string_view whole_salt, std::uint64_t round_count);

  /// "$5$rounds=6000$salt$"; the default rounds are not named.
  [[nodiscard]] std::string prefix() const;
  /// What crypt(3) gives for a password with this digest.
  [[nodiscard]] std::string hash_of(const Digest& digest) const;
  /// The hash as libxcrypt computes it. Threads may call it at once.
  [[nodiscard]] std::string reference_hash_of(const std::string& password) const;

  std::string salt;
  std::uint32_t rounds;
};

}  // namespace gpx::workloads::sha256crypt
