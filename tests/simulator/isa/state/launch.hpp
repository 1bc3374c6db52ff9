// Gives a wave the registers that its kernel's descriptor asks for, as LLVM's AMDGPUUsage describes
// under "Initial Kernel Execution State".
#pragma once

#include <array>
#include <vector>

#include "../dispatch.hpp"
#include "wave.hpp"

namespace amd_sim {

using Extent = std::array<U32, 3>;

class Launch {
 public:
  Launch(Target target, Memory& memory, const Dispatch& dispatch);

  [[nodiscard]] Extent group_counts() const;
  [[nodiscard]] unsigned wave_count(const Extent& group_id) const;
  void start(Wave& wave, const Extent& group_id, unsigned wave_index) const;

 private:
  // The last group of an axis may be partial.
  [[nodiscard]] Extent group_size(const Extent& group_id) const;
  void set_scalars(Wave& wave, const Extent& group_id, unsigned wave_index) const;

  DispatchPacket packet_;
  U64 entry_ = 0;
  U32 resources1_ = 0;
  U32 resources2_ = 0;
  unsigned wave_size_ = 64;
  std::vector<U32> user_scalars_;
};

}  // namespace amd_sim
