// What a dispatch counts, and what stops it.
#include <gtest/gtest.h>

#include "bench.hpp"

namespace amd_sim {
namespace {

TEST(Count, IsOfTheInstructionsThatEachWaveExecuted) {
  const std::string ten_rounds =
      "s_mov_b32 s4, 10; again: s_sub_u32 s4, s4, 1; s_cmp_lg_u32 s4, 0; s_cbranch_scc1 again;"
      "s_endpgm";
  const U64 in_a_wave = 1 + 10 * 3 + 1;
  EXPECT_EQ(run_kernel(ten_rounds).instructions, in_a_wave);
  EXPECT_EQ(run_kernel(ten_rounds, gfx11_wave32).instructions, 2 * in_a_wave);
  // Two whole groups of two waves each, and a partial one of one.
  EXPECT_EQ(run_kernel(ten_rounds, {.items = 260, .group_size = 128}).instructions, 5 * in_a_wave);
}

TEST(Dispatch, APartialGroupHasOnlyItsOwnItems) {
  const Outcome outcome = run_kernel(
      "v_lshl_add_u32 v1, s2, 6, v0; v_lshlrev_b32 v0, 2, v1; global_store_dword v0, v1, s[0:1];"
      "s_endpgm",
      {.items = 70});
  for (U32 item = 0; item < 70; ++item) {
    EXPECT_EQ(outcome.buffer[item], item);
  }
}

TEST(Dispatch, AWaveThatSpinsLetsTheOthersRun) {
  const std::string second_releases_first =
      "v_mov_b32 v2, 0; v_readfirstlane_b32 s4, v0; s_cmp_eq_u32 s4, 0; s_cbranch_scc1 wait;"
      "ds_write_b32 v2, v2;"
      "wait: ds_read_b32 v1, v2; v_cmp_ne_u32 vcc, 0, v1; s_cbranch_vccnz wait";
  EXPECT_EQ(v1_after(second_releases_first, {.items = 128, .group_size = 128, .local_bytes = 4}),
            std::vector<U32>(128, 0));
}

TEST(Dispatch, AMessageInterruptsTheHost) {
  EXPECT_EQ(run_kernel("s_sendmsg sendmsg(MSG_INTERRUPT); s_endpgm").interrupts, 1U);
}

TEST(Faults, AnAccessPastABufferIsNamed) {
  const std::string load = "v_lshlrev_b32 v2, 2, v0; global_load_dword v1, v2, s[0:1]";
  EXPECT_EQ(fault_of(load), "");
  EXPECT_EQ(fault_of(load + " offset:1"),
            "stray access of 4 bytes at 0x200fd in `global_load_dword v1, v2, s[0:1] offset:1` at "
            "0x10104");
  EXPECT_EQ(
      fault_of("s_load_dwordx2 s[4:5], s[0:1], 0xfc"),
      "stray access of 8 bytes at 0x200fc in `s_load_dwordx2 s[4:5], s[0:1], 0xfc` at 0x10100");
}

TEST(Faults, AnInactiveLaneAccessesNothing) {
  EXPECT_EQ(fault_of("v_lshlrev_b32 v2, 3, v0; s_mov_b32 exec_hi, 0;"
                     "global_load_dword v1, v2, s[0:1]"),
            "");
}

TEST(Faults, AnAccessPastLocalMemoryIsNamed) {
  const std::string write = "v_lshlrev_b32 v2, 2, v0; ds_write_b32 v2, v0 offset:4";
  EXPECT_EQ(fault_of(write, {.local_bytes = 260}), "");
  EXPECT_EQ(fault_of(write, {.local_bytes = 256}),
            "stray access of 4 bytes at offset 256 of 256 bytes of local memory in "
            "`ds_write_b32 v2, v0 offset:4` at 0x10104");
}

TEST(Faults, AnAccessPastScratchIsNamed) {
  const std::string store = "v_mov_b32 v2, 16; scratch_store_b32 v2, v0, off";
  EXPECT_EQ(fault_of(store, {.target = Target::gfx1100, .scratch_bytes = 20}), "");
  EXPECT_EQ(fault_of(store, {.target = Target::gfx1100, .scratch_bytes = 16}),
            "stray access of 4 bytes at offset 16 of 16 bytes of scratch in "
            "`scratch_store_b32 v2, v0, off` at 0x10104");
}

TEST(Faults, WhatIsUnknownIsNamed) {
  EXPECT_EQ(fault_of("v_cubeid_f32 v1, v2, v3, v4"),
            "unknown opcode in `v_cubeid_f32 v1, v2, v3, v4` at 0x10100");
  EXPECT_EQ(fault_of(".long 0xffffffff"), "unknown opcode 0xffffffff at 0x10100");
  EXPECT_EQ(fault_of("v_add_co_u32 v1, vcc, v2, v3 clamp"),
            "unknown modifier clamp in `v_add_co_u32_e64 v1, vcc, v2, v3 clamp` at 0x10100");
  EXPECT_EQ(fault_of("s_round_mode 1", gfx11_wave32),
            "unknown rounding mode 0x1 in `s_round_mode 0x1` at 0x10100");
}

TEST(Faults, AnImagesA16IsNotTakenForARegister) {
  EXPECT_EQ(fault_of("s_mov_b64 exec, 0; image_sample v1, v2, s[4:11], s[12:15] dmask:0x1 a16"),
            "");
}

TEST(Faults, ATrapOrAStrayJumpIsNamed) {
  EXPECT_EQ(fault_of("s_trap 2"), "the kernel trapped in `s_trap 2` at 0x10100");
  EXPECT_EQ(fault_of("s_mov_b64 s[4:5], 64; s_setpc_b64 s[4:5]"), "stray jump to 0x40");
}

}  // namespace
}  // namespace amd_sim
