#include "workloads/sha256crypt/batch.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "kernels/cl/sha256crypt_any.hpp"
#include "kernels/cl/sha256crypt_fixed.hpp"
#include "kernels/hip/sha256crypt_any.hpp"
#include "kernels/hip/sha256crypt_fixed.hpp"
#include "workloads/common/cases.hpp"
#include "workloads/common/programs.hpp"

namespace gpx::workloads::sha256crypt {
namespace {

/// Mirrors kernels/common/sha256crypt_state.h, whose first rows are the digest.
constexpr std::size_t state_rows = 20;
/// A launch hashes about this many blocks for each work-item: some tens of milliseconds on a GPU.
constexpr std::size_t blocks_per_launch = 1024;

/// A group runs on one core or compute unit, so small ones spread a small batch over more of them.
/// The tuned kernel is built for groups of 256.
std::size_t group_size_on(const DeviceInfo& device, bool is_tuned) {
  if (device.type != DeviceType::gpu) {
    return 16;
  }
  return is_tuned ? 256 : 64;
}

}  // namespace

std::size_t passwords_to_fill(const DeviceInfo& device) {
  return device.compute_units * (device.type == DeviceType::gpu ? 2048 : 64);
}

std::size_t max_passwords(const DeviceInfo& device, std::size_t length) {
  return largest_buffer(device, 3) / std::max(length, state_rows * sizeof(std::uint32_t));
}

Batch::Batch(const bench::Setup& setup, const Setting& setting, const Passwords& passwords,
             std::vector<std::size_t> members, bool is_tuned)
    : members_{std::move(members)},
      is_tuned_{is_tuned},
      rounds_{setting.rounds},
      lanes_{is_tuned ? hash_lanes(setup.device.info(), setup.language) : 1},
      row_size_{(size() + lanes_ - 1) / lanes_ * lanes_},
      passwords_per_launch_{passwords_to_fill(setup.device.info())},
      group_size_{group_size_on(setup.device.info(), is_tuned)} {
  const auto& device = setup.device;
  auto text = setting.salt;
  std::vector<std::uint64_t> ends{text.size()};
  std::size_t longest = 0;
  for (const auto member : members_) {
    ends.push_back((text += passwords[member]).size());
    longest = std::max(longest, passwords[member].size());
  }
  const auto blocks_per_round = ((32 + setting.salt.size() + (2 * longest) + 8) / 64) + 1;
  rounds_per_launch_ = static_cast<std::uint32_t>(blocks_per_launch / blocks_per_round);
  // No buffer may be empty.
  text_ = device.create_buffer(text + ' ');
  ends_ = device.create_buffer(ends);
  state_ = device.create_buffer(state_rows * row_size_ * sizeof(std::uint32_t));

  program_ = device.build(GPX_KERNEL_SOURCE(sha256crypt_any, setup.language),
                          hash_options(device.info(), false));
  start_ = program_.kernel("start");
  if (is_tuned_) {
    auto options = hash_options(device.info(), true);
    options.options =
        fmt::format("-DPASSWORD_LENGTH={} -DSALT_LENGTH={}", longest, setting.salt.size());
    if (lanes_ > 1) {
      options.defines.push_back(fmt::format("LANES={}", lanes_));
    }
    program_ = device.build(GPX_KERNEL_SOURCE(sha256crypt_fixed, setup.language), options);
  }
  loop_ = program_.kernel("rounds");
}

Grid Batch::in_groups(std::size_t items, const Kernel& kernel) const {
  return grid_of(items, std::min(group_size_, kernel.info().max_group_size));
}

Grid Batch::grid_for(std::size_t passwords) const {
  return lanes_ > 1 ? grid_of((passwords + lanes_ - 1) / lanes_, 1) : in_groups(passwords, loop_);
}

bench::Values Batch::describe() const {
  auto details = bench::describe_launch(main_launch());
  details.set("lanes", lanes_);
  return details;
}

void Batch::poison(const Queue& queue) const {
  queue.fill(state_, poison_word);
}

void Batch::hash(const Queue& queue) const {
  for (std::size_t first = 0; first < size(); first += passwords_per_launch_) {
    const auto end = std::min(first + passwords_per_launch_, size());
    const auto grid = grid_for(end - first);
    queue.launch(start_, in_groups(end - first, start_), state_, row_size_, first, end, text_,
                 ends_);
    for (std::uint32_t round = 0; round < rounds_; round += rounds_per_launch_) {
      const auto last = std::min(round + rounds_per_launch_, rounds_) - 1;
      if (is_tuned_) {
        queue.launch(loop_, grid, state_, row_size_ / lanes_, first / lanes_,
                     (end + lanes_ - 1) / lanes_, round, last, 1U);
      } else {
        queue.launch(loop_, grid, state_, row_size_, first, end, round, last, ends_);
      }
    }
  }
}

void Batch::read(const Queue& queue, std::vector<Digest>& digests) const {
  std::vector<std::uint32_t> rows(Digest{}.size() * row_size_);
  queue.read(state_, rows);
  for (std::size_t index = 0; index < size(); ++index) {
    auto& digest = digests[members_[index]];
    for (std::size_t word = 0; word < digest.size(); ++word) {
      digest.at(word) = rows[(word * row_size_) + index];
    }
  }
}

}  // namespace gpx::workloads::sha256crypt
