#include "workloads/sha256crypt/scheme.hpp"

#include <crypt.h>
#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include <gpx/error.hpp>

#include "src/base/os/descriptor.hpp"
#include "src/base/text.hpp"

namespace gpx::workloads::sha256crypt {
namespace {

constexpr std::size_t max_salt_length = 16;
constexpr std::uint64_t min_rounds = 1000;
constexpr std::uint64_t max_rounds = 999'999'999;
constexpr std::string_view forbidden_in_salt = "$:;*!\\";

}  // namespace

Setting::Setting(std::string_view whole_salt, std::uint64_t round_count)
    : salt{whole_salt.substr(0, max_salt_length)}, rounds{static_cast<std::uint32_t>(round_count)} {
  if (round_count < min_rounds || round_count > max_rounds) {
    throw InvalidArgument{fmt::format("--rounds is {}, but must be from {} to {}", round_count,
                                      min_rounds, max_rounds)};
  }
  const auto is_allowed = [](char c) {
    return c > ' ' && c < 0x7f && forbidden_in_salt.find(c) == std::string_view::npos;
  };
  if (!std::ranges::all_of(whole_salt, is_allowed) || whole_salt.starts_with("rounds=")) {
    throw InvalidArgument{
        fmt::format("--salt is {}, but must be printable ASCII with no space and none of {}, and "
                    "not start with rounds=",
                    base::quote(whole_salt), forbidden_in_salt)};
  }
}

std::string Setting::prefix() const {
  return fmt::format("$5${}{}$", rounds == default_rounds ? "" : fmt::format("rounds={}$", rounds),
                     salt);
}

std::string Setting::hash_of(const Digest& digest) const {
  constexpr std::string_view digits =
      "./0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
  const auto byte = [&](std::size_t index) {
    return (digest.at(index / 4) >> (24 - (8 * (index % 4)))) & 0xff;
  };
  auto hash = prefix();
  const auto append = [&](std::uint32_t bits, int count) {
    for (; count > 0; --count, bits >>= 6) {
      hash += digits[bits & 63];
    }
  };
  // The scheme takes bytes 0, 10, 20, then 21, 1, 11, and so on.
  for (std::size_t first = 0; first < 210; first += 21) {
    append((byte(first % 30) << 16) | (byte((first + 10) % 30) << 8) | byte((first + 20) % 30), 4);
  }
  append((byte(31) << 8) | byte(30), 3);
  return hash;
}

std::string Setting::reference_hash_of(const std::string& password) const {
  const auto workspace = std::make_unique<crypt_data>();
  const char* hash =
      crypt_rn(password.c_str(), prefix().c_str(), workspace.get(), sizeof(crypt_data));
  if (hash == nullptr) {
    throw RuntimeError{"libxcrypt cannot compute the reference: " + base::last_system_error()};
  }
  return hash;
}

}  // namespace gpx::workloads::sha256crypt
