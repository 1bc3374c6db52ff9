#include "src/harness/worker/channel.hpp"

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <bit>
#include <cstdint>

#include "src/harness/worker/interrupt.hpp"

namespace gpx::bench {
namespace {

using LengthBytes = std::array<char, sizeof(std::uint32_t)>;

}  // namespace

void Channel::send(const Json& message) const {
  std::string bytes;
  Json::to_cbor(message, bytes);
  const auto length = std::bit_cast<LengthBytes>(static_cast<std::uint32_t>(bytes.size()));
  bytes.insert(0, length.data(), length.size());
  for (std::span<const char> rest = bytes; !rest.empty();) {
    const auto sent =
        TEMP_FAILURE_RETRY(::send(socket_.number(), rest.data(), rest.size(), MSG_NOSIGNAL));
    if (sent < 0) {
      return;
    }
    rest = rest.subspan(static_cast<std::size_t>(sent));
  }
}

bool Channel::fill(std::span<char> bytes, base::Countdown* limit) const {
  const int sleep_ms = limit != nullptr ? static_cast<int>(base::Countdown::max_sleep.count()) : -1;
  while (!bytes.empty() && (limit == nullptr || !limit->has_expired())) {
    throw_if_interrupted();
    pollfd waiting{.fd = socket_.number(), .events = POLLIN, .revents = 0};
    if (poll(&waiting, 1, sleep_ms) > 0) {
      const auto count = TEMP_FAILURE_RETRY(read(socket_.number(), bytes.data(), bytes.size()));
      if (count <= 0) {
        return false;
      }
      bytes = bytes.subspan(static_cast<std::size_t>(count));
    }
  }
  return bytes.empty();
}

std::optional<Json> Channel::receive(base::Countdown* limit) const {
  LengthBytes length{};
  if (!fill(length, limit)) {
    return std::nullopt;
  }
  std::string bytes(std::bit_cast<std::uint32_t>(length), '\0');
  if (!fill(bytes, limit)) {
    return std::nullopt;
  }
  return std::make_optional<Json>(Json::from_cbor(bytes));
}

}  // namespace gpx::bench
