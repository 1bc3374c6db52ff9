#include "launch.hpp"

#include <cstring>

namespace amd_sim {
namespace {

// The older amd_kernel_code_t, which ROCr's own kernels have, agrees in the fields that are named.
struct KernelDescriptor {
  std::array<U32, 4> segment_sizes;
  U64 entry_offset;
  std::array<U32, 6> unused;
  U32 resources1;
  U32 resources2;
  U32 properties;
  U32 reserved;
};
static_assert(sizeof(KernelDescriptor) == 64);

std::vector<U32> user_scalars(U32 properties, const Dispatch& dispatch) {
  const auto halves = [](U64 value) {
    return std::vector<U32>{field(value, 0, 32), field(value, 32, 32)};
  };
  // Scratch starts at 0, and its buffer is the one that adds the lane's number.
  const std::vector<U32> scratch_buffer = {0, 1U << 31, ~0U, 1U << 23};
  const std::array<std::vector<U32>, 7> offered = {scratch_buffer,
                                                   halves(dispatch.packet_address),
                                                   halves(dispatch.queue_address),
                                                   halves(dispatch.packet.kernarg_address),
                                                   halves(dispatch.id),
                                                   halves(0),
                                                   {dispatch.packet.private_segment_size}};
  std::vector<U32> values;
  for (unsigned index = 0; index < offered.size(); ++index) {
    if (bit(properties, index)) {
      values.insert(values.end(), offered[index].begin(), offered[index].end());
    }
  }
  return values;
}

U32 divided_up(U64 total, U32 part) {
  return static_cast<U32>((total + part - 1) / part);
}

}  // namespace

Launch::Launch(Target target, Memory& memory, const Dispatch& dispatch) : packet_(dispatch.packet) {
  KernelDescriptor descriptor{};
  std::memcpy(&descriptor, memory.translate(packet_.kernel_object, sizeof descriptor),
              sizeof descriptor);
  entry_ = packet_.kernel_object + descriptor.entry_offset;
  resources1_ = descriptor.resources1;
  resources2_ = descriptor.resources2;
  wave_size_ = target == Target::gfx1100 && bit(descriptor.properties, 10) ? 32 : 64;
  user_scalars_ = user_scalars(descriptor.properties, dispatch);

  // Firmware that preloads arguments skips the 256 bytes of code for firmware that does not.
  const U32 preloaded = target == Target::gfx1100 ? 0 : field(descriptor.properties, 16, 7);
  if (preloaded != 0 && bit(descriptor.properties, 3)) {
    const U64 address = packet_.kernarg_address + 4 * U64{field(descriptor.properties, 23, 9)};
    user_scalars_.resize(user_scalars_.size() + preloaded);
    std::memcpy(&*(user_scalars_.end() - preloaded), memory.translate(address, 4 * U64{preloaded}),
                4 * U64{preloaded});
    entry_ += 256;
  }

  const auto [x, y, z] = packet_.workgroup_size;
  if (const U64 items = U64{x} * y * z; items == 0 || items > 1024) {
    throw Fault("a work-group of " + std::to_string(items) + " work-items");
  }
  if (packet_.group_segment_size > 64 * 1024) {
    throw Fault(std::to_string(packet_.group_segment_size) + " bytes of local memory");
  }
}

Extent Launch::group_counts() const {
  Extent counts{};
  for (unsigned axis = 0; axis < 3; ++axis) {
    counts[axis] = divided_up(packet_.grid_size[axis], packet_.workgroup_size[axis]);
  }
  return counts;
}

Extent Launch::group_size(const Extent& group_id) const {
  Extent size{};
  for (unsigned axis = 0; axis < 3; ++axis) {
    const U32 full = packet_.workgroup_size[axis];
    size[axis] = std::min(full, packet_.grid_size[axis] - group_id[axis] * full);
  }
  return size;
}

unsigned Launch::wave_count(const Extent& group_id) const {
  const auto [x, y, z] = group_size(group_id);
  return divided_up(U64{x} * y * z, wave_size_);
}

void Launch::set_scalars(Wave& wave, const Extent& group_id, unsigned wave_index) const {
  // A register that the kernel did not ask for holds a pattern, so that reading it shows.
  std::fill_n(wave.scalars.begin(), sgpr::exec, 0xcdcdcdcd);
  std::ranges::copy(user_scalars_, wave.scalars.begin());
  unsigned next = field(resources2_, 1, 5);
  for (unsigned axis = 0; axis < 3; ++axis) {
    if (bit(resources2_, 7 + axis)) {
      wave.scalars[next++] = group_id[axis];
    }
  }
  if (bit(resources2_, 10)) {
    wave.scalars[next++] = (wave_index == 0 ? 1U << 31 : 0) | wave_count(group_id);
  }
  if (bit(resources2_, 0)) {
    const U32 scratch_offset = 0;
    wave.scalars[next] = scratch_offset;
  }
}

void Launch::start(Wave& wave, const Extent& group_id, unsigned wave_index) const {
  wave.size = wave_size_;
  wave.state = Wave::State::running;
  wave.pc = entry_;
  wave.indexing = false;
  // The float modes are followed by the bits DX10_CLAMP and IEEE.
  wave.set_mode(field(resources1_, 12, 8) | field(resources1_, 21, 1) << 8 |
                field(resources1_, 23, 1) << 9);
  // Scratch is handed out in words.
  wave.scratch_size = 4 * divided_up(packet_.private_segment_size, 4);
  wave.scratch_bytes.resize(U64{wave.scratch_size} * wave_size_, std::byte{0xcd});
  set_scalars(wave, group_id, wave_index);

  const auto [width, height, depth] = group_size(group_id);
  const U32 first = wave_index * wave_size_;
  const U32 lanes = std::min(wave_size_, width * height * depth - first);
  wave.set_pair(sgpr::exec, low_bits(lanes));
  Extent id = {first % width, first / width % height, first / width / height};
  for (unsigned lane = 0; lane < lanes; ++lane) {
    wave.vectors[0][lane] = id[0] | id[1] << 10 | id[2] << 20;
    if (++id[0] == width) {
      id = id[1] + 1 == height ? Extent{0, 0, id[2] + 1} : Extent{0, id[1] + 1, id[2]};
    }
  }
}

}  // namespace amd_sim
