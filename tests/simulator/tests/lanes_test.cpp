// Masks, and the instructions in which lanes see each other.
#include <gtest/gtest.h>

#include "bench.hpp"

namespace amd_sim {
namespace {

template <class Function>
std::vector<U32> for_each_item(Function function, U32 count = 64) {
  std::vector<U32> values(count);
  for (U32 item = 0; item < count; ++item) {
    values[item] = function(item);
  }
  return values;
}

TEST(Lanes, OnlyActiveOnesAreWritten) {
  EXPECT_EQ(v1_after("v_mov_b32 v1, 7; v_cmp_gt_u32 vcc, 40, v0; s_and_saveexec_b64 s[4:5], vcc;"
                     "v_mov_b32 v1, v0; s_mov_b64 exec, s[4:5]"),
            for_each_item([](U32 item) { return item < 40 ? item : 7; }));
}

TEST(Lanes, AMaskIsAsWideAsTheWaveWhateverItsName) {
  for (const Kernel& kernel : {gfx11_wave32, gfx11_wave64}) {
    EXPECT_EQ(v1_after("v_cmp_lt_u32 vcc_lo, 40, v0; v_cndmask_b32 v1, 7, v0, vcc_lo", kernel),
              for_each_item([](U32 item) { return item > 40 ? item : 7; }));
  }
  // In wave32 the high half is an ordinary register.
  EXPECT_EQ(v1_after("s_mov_b32 vcc_hi, 7; v_cmp_lt_u32 vcc_lo, 40, v0; v_mov_b32 v1, vcc_hi",
                     gfx11_wave32),
            std::vector<U32>(64, 7));
}

TEST(Lanes, EachCanCountThoseBelowIt) {
  const std::string code = "v_mbcnt_lo_u32_b32 v1, -1, 0; v_mbcnt_hi_u32_b32 v1, -1, v1";
  EXPECT_EQ(v1_after(code), for_each_item([](U32 item) { return item; }));
  EXPECT_EQ(v1_after(code, gfx11_wave32), for_each_item([](U32 item) { return item % 32; }));
}

TEST(Lanes, DppKeepsOrZeroesThoseWithNoSource) {
  EXPECT_EQ(v1_after("v_mov_b32 v1, 99; v_mov_b32_dpp v1, v0 row_shr:2 row_mask:0x7 bank_mask:0xf"),
            for_each_item([](U32 item) { return item % 16 < 2 || item >= 48 ? 99 : item - 2; }));
  EXPECT_EQ(v1_after("v_mov_b32_dpp v1, v0 row_shl:2 row_mask:0xf bank_mask:0xf bound_ctrl:1"),
            for_each_item([](U32 item) { return item % 16 >= 14 ? 0 : item + 2; }));
  EXPECT_EQ(v1_after("v_mov_b32_dpp v1, v0 quad_perm:[3,2,1,0] row_mask:0xf bank_mask:0xf"),
            for_each_item([](U32 item) { return item ^ 3; }));
}

TEST(Lanes, ValuesCanBePermuted) {
  const std::string next = "v_lshlrev_b32 v2, 2, v0; ds_bpermute_b32 v1, v2, v0 offset:4";
  EXPECT_EQ(v1_after(next), for_each_item([](U32 item) { return (item + 1) % 64; }));
  EXPECT_EQ(v1_after(next, gfx11_wave64),
            for_each_item([](U32 item) { return item / 32 * 32 + (item + 1) % 32; }));
  EXPECT_EQ(v1_after("ds_swizzle_b32 v1, v0 offset:swizzle(SWAP,4)"),
            for_each_item([](U32 item) { return item ^ 4; }));
  EXPECT_EQ(v1_after("s_mov_b32 s4, 0x76543210; s_mov_b32 s5, 0xfedcba98;"
                     "v_permlanex16_b32 v1, v0, s4, s5",
                     gfx11_wave32),
            for_each_item([](U32 item) { return item ^ 16; }));
}

TEST(Lanes, AnAtomicServesEachInTurn) {
  const std::string start = "v_mov_b32 v2, 0; v_mov_b32 v3, 3; ds_write_b32 v2, v2;";
  EXPECT_EQ(v1_after(start + "ds_add_rtn_u32 v1, v2, v3", {.local_bytes = 4}),
            for_each_item([](U32 item) { return 3 * item; }));
}

TEST(Lanes, LocalCompareAndSwapHasItsOperandsReversedOnGfx11) {
  const std::string start = "v_mov_b32 v2, 0; v_mov_b32 v3, 3; ds_write_b32 v2, v2;";
  const auto first_wins = for_each_item([](U32 item) { return item == 0 ? 0U : 3U; });
  EXPECT_EQ(v1_after(start + "ds_cmpst_rtn_b32 v1, v2, v2, v3", {.local_bytes = 4}), first_wins);
  EXPECT_EQ(v1_after(start + "ds_cmpstore_rtn_b32 v1, v2, v3, v2",
                     {.target = Target::gfx1100, .local_bytes = 4}),
            first_wins);
}

TEST(Lanes, ABarrierWaitsForEveryWave) {
  EXPECT_EQ(v1_after("v_lshlrev_b32 v2, 2, v0; ds_write_b32 v2, v0; s_barrier;"
                     "v_xor_b32 v2, 0x3fc, v2; ds_read_b32 v1, v2",
                     {.items = 256, .group_size = 256, .local_bytes = 1024}),
            for_each_item([](U32 item) { return 255 - item; }, 256));
}

}  // namespace
}  // namespace amd_sim
