#pragma once

#include <vector>

#include <gpx/bench/workload.hpp>

#include "workloads/sha256crypt/passwords.hpp"
#include "workloads/sha256crypt/scheme.hpp"

namespace gpx::workloads::sha256crypt {

/// As many passwords as keep the whole device busy.
std::size_t passwords_to_fill(const DeviceInfo& device);

/// The most passwords of `length` bytes that fit in device memory.
std::size_t max_passwords(const DeviceInfo& device, std::size_t length);

/// Some of the passwords, on the device.
class Batch {
 public:
  /// `members` are indices into `passwords`. With `is_tuned`, those passwords must have one length,
  /// and the kernel is built for it.
  Batch(const bench::Setup& setup, const Setting& setting, const Passwords& passwords,
        std::vector<std::size_t> members, bool is_tuned);

  [[nodiscard]] std::size_t size() const { return members_.size(); }
  [[nodiscard]] bench::Values describe() const;
  /// The launch that takes nearly all of the time.
  [[nodiscard]] bench::LaunchInfo main_launch() const {
    return {program_, loop_, grid_for(size())};
  }

  void poison(const Queue& queue) const;
  /// Queues the hashing, in launches short enough for a display's watchdog.
  void hash(const Queue& queue) const;
  /// Sets its members' entries of `digests`.
  void read(const Queue& queue, std::vector<Digest>& digests) const;

 private:
  [[nodiscard]] Grid in_groups(std::size_t items, const Kernel& kernel) const;
  [[nodiscard]] Grid grid_for(std::size_t passwords) const;

  std::vector<std::size_t> members_;
  bool is_tuned_;
  std::uint32_t rounds_;
  std::size_t lanes_;
  std::size_t row_size_;
  std::size_t passwords_per_launch_;
  std::size_t group_size_;
  std::uint32_t rounds_per_launch_;
  Program program_;
  Kernel start_;
  Kernel loop_;
  Buffer state_;
  Buffer text_;
  Buffer ends_;
};

}  // namespace gpx::workloads::sha256crypt
