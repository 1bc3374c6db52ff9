#include "queue.hpp"

#include <hsa/amd_hsa_signal.h>
#include <pthread.h>

#include <algorithm>
#include <atomic>
#include <bit>
#include <csignal>
#include <cstddef>

#include "../driver/model.hpp"
#include "../isa/dispatch.hpp"
#include "launch.hpp"

namespace amd_sim {
namespace {

// Ends the thread of a queue that is destroyed while it waits.
struct Destroyed {};

constexpr std::uint8_t pm4_format = 1;
constexpr std::uint8_t barrier_value_format = 2;

// The layout of hsa_amd_barrier_value_packet_t, which ROCm 5.2's headers lack.
struct BarrierValuePacket {
  std::uint64_t header;
  std::uint64_t signal;
  std::int64_t value;
  std::int64_t mask;
  std::uint32_t condition;
  std::array<std::uint32_t, 5> reserved;
  std::uint64_t completion_signal;

  [[nodiscard]] bool is_met_by(std::int64_t signal_value) const {
    const std::int64_t masked = signal_value & mask;
    switch (condition) {
      case HSA_SIGNAL_CONDITION_EQ:
        return masked == value;
      case HSA_SIGNAL_CONDITION_NE:
        return masked != value;
      case HSA_SIGNAL_CONDITION_LT:
        return masked < value;
      case HSA_SIGNAL_CONDITION_GTE:
        return masked >= value;
      default:
        throw Fault{"a barrier has the unknown condition " + std::to_string(condition)};
    }
  }
};

// ROCm declares the fields that it shares with the GPU as volatile.
template <class T>
std::atomic_ref<T> shared(volatile T& field) {
  return std::atomic_ref<T>{const_cast<T&>(field)};
}

std::uint8_t type_of(std::uint64_t first_word) {
  return static_cast<std::uint8_t>(first_word);
}

// Starts a thread that takes none of the program's signals, as a GPU takes none.
template <class Work>
std::jthread start_without_signals(Work work) {
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  std::jthread thread{work};
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
  return thread;
}

}  // namespace

Queue::Queue(Gpu& gpu, std::uint64_t ring_address, std::uint64_t read_index_address)
    : gpu_{gpu},
      ring_address_{ring_address},
      descriptor_address_{read_index_address - offsetof(amd_queue_t, read_dispatch_id)},
      thread_{start_without_signals([this](const std::stop_token& stop) { serve(stop); })} {}

template <class Condition>
void Queue::wait_until(Condition is_met) {
  using namespace std::chrono_literals;
  for (auto nap = 20us; !is_met(); nap = std::min(nap + nap / 4, 2000us)) {
    if (stop_.stop_requested()) {
      throw Destroyed{};
    }
    gpu_.nap(nap);
  }
}

void Queue::serve(const std::stop_token& stop) try {
  stop_ = stop;
  const std::stop_callback end_nap{stop, [this] { gpu_.wake_queues(); }};
  auto& descriptor = gpu_.at<amd_queue_t>(descriptor_address_);
  for (std::uint64_t index = 0; !stop.stop_requested(); ++index) {
    // The doorbell's value is no guide, since several threads ring it in any order.
    wait_until([&] { return shared(descriptor.write_dispatch_id) > index; });
    execute(ring_address_ + index % descriptor.hsa_queue.size * sizeof(Packet), index);
  }
} catch (const Destroyed&) {
  return;
} catch (const Fault& fault) {
  stop_process(fault.what());
}

void Queue::execute(std::uint64_t address, std::uint64_t index) {
  auto& packet = gpu_.at<Packet>(address);
  wait_until([&] { return type_of(shared(packet[0])) != HSA_PACKET_TYPE_INVALID; });
  const std::uint64_t start_ticks = gpu_ticks();
  switch (type_of(packet[0])) {
    case HSA_PACKET_TYPE_KERNEL_DISPATCH:
      launch(gpu_, {address, descriptor_address_, index, std::bit_cast<DispatchPacket>(packet)});
      break;
    case HSA_PACKET_TYPE_BARRIER_AND:
      for (const auto signal : std::bit_cast<hsa_barrier_and_packet_t>(packet).dep_signal) {
        wait_until([&] { return signal.handle == 0 || signal_value(signal.handle) == 0; });
      }
      break;
    case HSA_PACKET_TYPE_VENDOR_SPECIFIC:
      execute_vendor_packet(packet);
      break;
    default:
      throw Fault{"a packet has the unknown type " + std::to_string(type_of(packet[0]))};
  }
  finish(packet, index, start_ticks);
}

void Queue::execute_vendor_packet(Packet& packet) {
  switch (const auto format = static_cast<std::uint8_t>(packet[0] >> 16)) {
    case pm4_format:
      // ROCr sends PM4 commands only to flush the caches, as it does after loading code.
      forget_decoded_code();
      break;
    case barrier_value_format: {
      const auto barrier = std::bit_cast<BarrierValuePacket>(packet);
      wait_until(
          [&] { return barrier.signal == 0 || barrier.is_met_by(signal_value(barrier.signal)); });
      break;
    }
    case CounterPacket::own_format: {
      const auto end_mark = shared(packet[offsetof(CounterPacket, end_mark) / sizeof packet[0]]);
      wait_until([&] { return end_mark == CounterPacket::whole; });
      gpu_.counters.execute(std::bit_cast<CounterPacket>(packet), gpu_);
      end_mark = 0;
      break;
    }
    default:
      throw Fault{"a vendor packet has the unknown format " + std::to_string(format)};
  }
}

std::int64_t Queue::signal_value(std::uint64_t signal) {
  return shared(gpu_.at<amd_signal_t>(signal).value);
}

void Queue::finish(Packet& packet, std::uint64_t index, std::uint64_t start_ticks) {
  auto& descriptor = gpu_.at<amd_queue_t>(descriptor_address_);
  // Every kind of packet ends with its completion signal.
  const std::uint64_t signal_address = packet.back();
  shared(packet[0]) = HSA_PACKET_TYPE_INVALID;
  shared(descriptor.read_dispatch_id) = index + 1;
  if (signal_address == 0) {
    return;
  }
  auto& signal = gpu_.at<amd_signal_t>(signal_address);
  if ((descriptor.queue_properties & AMD_QUEUE_PROPERTIES_ENABLE_PROFILING) != 0) {
    signal.start_ts = start_ticks;
    signal.end_ts = gpu_ticks();
  }
  // The host may destroy the signal as soon as its value falls.
  const bool has_event = signal.event_mailbox_ptr != 0;
  const std::uint32_t event = signal.event_id;
  --shared(signal.value);
  if (has_event) {
    gpu_.events.set(event);
  }
  gpu_.wake_queues();
}

}  // namespace amd_sim
