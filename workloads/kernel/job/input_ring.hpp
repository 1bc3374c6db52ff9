#pragma once

#include <map>
#include <span>
#include <vector>

#include "workloads/kernel/job/work.hpp"

namespace gpx::workloads::kernel {

/// Copies of the arguments that a run changes, one set for each run of a batch. They are all
/// restored beforehand, so the runs follow each other with nothing between them.
class InputRing {
 public:
  /// `inputs` has the contents that each such resource must have, by its index in `work`.
  /// `launches` are the timed ones. Both `work` and `launches` must outlive the ring.
  InputRing(Device device, const Work& work, std::span<const Launch> launches,
            std::map<std::size_t, Bytes> inputs);

  /// The resources' own arrays must hold the inputs at the first call, and it keeps them so if the
  /// device has room for copies. Returns the number of runs that it has prepared.
  std::uint64_t restore(const Queue& queue, std::uint64_t runs);
  /// The launches of the next run.
  std::span<const Launch> next();

 private:
  struct Slot {
    std::map<std::size_t, DeviceArray> arrays;
    std::vector<Launch> launches;
  };

  void add_slot();

  Device device_;
  const Work* work_;
  std::span<const Launch> launches_;
  std::map<std::size_t, Bytes> inputs_;
  std::size_t max_slots_;
  std::vector<Slot> slots_;
  std::size_t next_ = 0;
};

}  // namespace gpx::workloads::kernel
