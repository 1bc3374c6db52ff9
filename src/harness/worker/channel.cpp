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

bool Channel::fill(std::span<char> bytes, Deadline deadline) const {
  constexpr int look_every_ms = 50;
  while (!bytes.empty() && std::chrono::steady_clock::now() < deadline) {
    throw_if_interrupted();
    pollfd waiting{.fd = socket_.number(), .events = POLLIN, .revents = 0};
    if (poll(&waiting, 1, deadline == Deadline::max() ? -1 : look_every_ms) > 0) {
      const auto count = TEMP_FAILURE_RETRY(read(socket_.number(), bytes.data(), bytes.size()));
      if (count <= 0) {
        return false;
      }
      bytes = bytes.subspan(static_cast<std::size_t>(count));
    }
  }
  return bytes.empty();
}

std::optional<Json> Channel::receive(Deadline deadline) const {
  LengthBytes length{};
  if (!fill(length, deadline)) {
    return std::nullopt;
  }
  std::string bytes(std::bit_cast<std::uint32_t>(length), '\0');
  if (!fill(bytes, deadline)) {
    return std::nullopt;
  }
  return std::make_optional<Json>(Json::from_cbor(bytes));
}

}  // namespace gpx::bench
