#include "bench.hpp"

#include <cstring>
#include <span>

#include "../isa/dispatch.hpp"
#include "assembler.hpp"

namespace amd_sim {
namespace {

constexpr U64 descriptor_address = 0x10000;
constexpr U64 buffer_address = 0x20000;
// The code lies at 0x10100.
constexpr U32 descriptor_bytes = 256;

std::vector<U32> describe(const Kernel& kernel) {
  std::vector<U32> words(descriptor_bytes / 4);
  const U32 denormal_modes = kernel.keeps_denormals ? 0xf : 0;
  const U32 user_scalars = 2;
  const U32 wants_group_id = 1U << 7;
  const U32 wants_arguments = 1U << 3;
  words[4] = descriptor_bytes;
  words[12] = denormal_modes << 16;
  words[13] = user_scalars << 1 | wants_group_id;
  words[14] = wants_arguments | (kernel.wave_size == 32 ? 1U << 10 : 0);
  return words;
}

class BenchMemory : public Memory {
 public:
  BenchMemory(std::span<U32> program, Outcome& outcome) : program_(program), outcome_(&outcome) {}

  Range range_at(U64 address) override {
    for (const Range& range :
         {mapped(descriptor_address, program_), mapped(buffer_address, outcome_->buffer)}) {
      if (range.holds(address, 1)) {
        return range;
      }
    }
    return {};
  }

  void raise_interrupt() override { ++outcome_->interrupts; }

 private:
  static Range mapped(U64 address, std::span<U32> words) {
    return {address, words.size_bytes(), std::as_writable_bytes(words).data()};
  }

  std::span<U32> program_;
  Outcome* outcome_;
};

}  // namespace

Outcome run_kernel(std::string code, const Kernel& kernel) {
  std::ranges::replace(code, ';', '\n');
  const std::string machine_code = assemble(kernel.target, code + "\n");
  std::vector<U32> program = describe(kernel);
  program.resize((descriptor_bytes + machine_code.size()) / 4);
  std::memcpy(&program[descriptor_bytes / 4], machine_code.data(), machine_code.size());

  Outcome outcome{.buffer = std::vector<U32>(kernel.items)};
  BenchMemory memory(program, outcome);
  const DispatchPacket packet{.workgroup_size = {kernel.group_size, 1, 1},
                              .grid_size = {kernel.items, 1, 1},
                              .private_segment_size = kernel.scratch_bytes,
                              .group_segment_size = kernel.local_bytes,
                              .kernel_object = descriptor_address,
                              .kernarg_address = buffer_address};
  forget_decoded_code();
  outcome.instructions = run_dispatch(kernel.target, memory, {.packet = packet});
  return outcome;
}

std::vector<U32> v1_after(const std::string& code, const Kernel& kernel) {
  const std::string store =
      kernel.target == Target::gfx1100 ? "global_store_b32" : "global_store_dword";
  return run_kernel(code + "; v_lshlrev_b32 v0, 2, v0;" + store + " v0, v1, s[0:1]; s_endpgm",
                    kernel)
      .buffer;
}

std::string fault_of(const std::string& code, const Kernel& kernel) {
  try {
    run_kernel(code + "; s_endpgm", kernel);
    return "";
  } catch (const Fault& fault) {
    return fault.what();
  }
}

}  // namespace amd_sim
