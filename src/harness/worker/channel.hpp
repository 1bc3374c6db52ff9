#pragma once

#include <optional>
#include <span>

#include "src/base/os/countdown.hpp"
#include "src/base/os/descriptor.hpp"
#include "src/harness/results/json.hpp"

namespace gpx::bench {

/// One end of the socket between the parent and a worker. A message is its length, then CBOR.
class Channel {
 public:
  explicit Channel(base::Descriptor socket) : socket_{std::move(socket)} {}

  /// If the other end is gone, the next `receive` tells.
  void send(const Json& message) const;
  /// Nothing if the other end is gone, or `limit` expires.
  [[nodiscard]] std::optional<Json> receive(base::Countdown* limit = nullptr) const;

 private:
  [[nodiscard]] bool fill(std::span<char> bytes, base::Countdown* limit) const;

  base::Descriptor socket_;
};

}  // namespace gpx::bench
