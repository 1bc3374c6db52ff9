#include "workloads/kernel/job/input_ring.hpp"

#include <algorithm>

#include <gpx/error.hpp>

namespace gpx::workloads::kernel {
namespace {

/// With so many runs between two waits for the device, the wait adds some 40 ns to each.
constexpr std::size_t max_ring_slots = 256;
/// The other arms have rings on the same device.
constexpr std::size_t memory_divisor = 16;

std::size_t bytes_in(const std::map<std::size_t, Bytes>& inputs) {
  std::size_t total = 0;
  for (const auto& [resource, contents] : inputs) {
    total += contents.size();
  }
  return total;
}

}  // namespace

InputRing::InputRing(Device device, const Work& work, std::span<const Launch> launches,
                     std::map<std::size_t, Bytes> inputs)
    : device_{std::move(device)},
      work_{&work},
      launches_{launches},
      inputs_{std::move(inputs)},
      max_slots_{std::min(max_ring_slots,
                          device_.info().global_memory / memory_divisor / bytes_in(inputs_))} {}

void InputRing::add_slot() {
  Slot slot{.arrays = {}, .launches = {launches_.begin(), launches_.end()}};
  for (const auto& [resource, contents] : inputs_) {
    slot.arrays.try_emplace(resource, device_, work_->resources[resource].argument);
  }
  for (auto& launch : slot.launches) {
    for (const auto& [parameter, resource, may_read] : launch.uses) {
      if (slot.arrays.contains(resource)) {
        slot.arrays.at(resource).bind(launch.arguments, parameter);
      }
    }
  }
  slots_.push_back(std::move(slot));
}

std::uint64_t InputRing::restore(const Queue& queue, std::uint64_t runs) {
  try {
    while (slots_.size() < std::min<std::size_t>(runs, max_slots_)) {
      add_slot();
    }
  } catch (const OutOfMemory&) {
    max_slots_ = slots_.size();
  }
  next_ = 0;
  if (slots_.empty()) {
    for (const auto& [resource, contents] : inputs_) {
      work_->resources[resource].array.write(queue, contents);
    }
    return 1;
  }
  const auto ready = std::min<std::size_t>(runs, slots_.size());
  for (const auto& slot : std::span{slots_}.first(ready)) {
    for (const auto& [resource, array] : slot.arrays) {
      array.copy_from(queue, work_->resources[resource].array);
    }
  }
  return ready;
}

std::span<const Launch> InputRing::next() {
  return slots_.empty() ? launches_ : slots_[next_++ % slots_.size()].launches;
}

}  // namespace gpx::workloads::kernel
