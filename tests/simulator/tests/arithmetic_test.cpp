// The corners of instructions that piglit's tests do not reach. The expected values are worked out
// from AMD's descriptions.
#include <gtest/gtest.h>

#include "bench.hpp"

namespace amd_sim {
namespace {

// v1, v2 and v3 start with the given values.
U32 result_of(const std::string& code, const std::vector<U32>& registers = {},
              const Kernel& kernel = {}) {
  std::string start;
  for (std::size_t index = 0; index < registers.size(); ++index) {
    start += "v_mov_b32 v" + std::to_string(index + 1) + ", " + hex(registers[index]) + ";";
  }
  return v1_after(start + code, kernel).at(0);
}

U32 scalar_result_of(const std::string& code) {
  return result_of(code + "; v_mov_b32 v1, s4");
}

TEST(ScalarAlu, CarriesAndOverflowsGoToScc) {
  EXPECT_EQ(scalar_result_of("s_add_u32 s4, -1, 1; s_addc_u32 s4, 5, 0"), 6U);
  EXPECT_EQ(scalar_result_of("s_sub_u32 s4, 0, 1; s_subb_u32 s4, 5, 0"), 4U);
  EXPECT_EQ(scalar_result_of("s_add_i32 s4, -1, 1; s_cselect_b32 s4, 1, 2"), 2U);
  EXPECT_EQ(scalar_result_of("s_add_i32 s4, 0x7fffffff, 1; s_cselect_b32 s4, 1, 2"), 1U);
}

TEST(ScalarAlu, ConstantsWidenByTheirOperandsType) {
  EXPECT_EQ(scalar_result_of("s_movk_i32 s4, 0x8000"), 0xffff8000U);
  EXPECT_EQ(scalar_result_of("s_mov_b32 s4, 0x8000; s_cmpk_eq_u32 s4, 0x8000;"
                             "s_cselect_b32 s4, 1, 2"),
            1U);
  EXPECT_EQ(scalar_result_of("s_mov_b64 s[4:5], -2; s_mov_b32 s4, s5"), 0xffffffffU);
  EXPECT_EQ(scalar_result_of("s_mov_b64 s[4:5], 0x80000000; s_mov_b32 s4, s5"), 0U);
  EXPECT_EQ(scalar_result_of("s_mov_b64 s[4:5], 1.0; s_mov_b32 s4, s5"), 0x3ff00000U);
  EXPECT_EQ(result_of("v_trunc_f64 v[2:3], 0x400c0000; v_mov_b32 v1, v3"), 0x40080000U);
}

TEST(VectorAlu, ModifiersApplyToSourcesAndThenToTheResult) {
  const U32 minus_three = bits_of(-3.0F);
  EXPECT_EQ(result_of("v_add_f32_e64 v1, -|v1|, -v1", {bits_of(3.0F)}), bits_of(-6.0F));
  EXPECT_EQ(result_of("v_add_f32_e64 v1, |v1|, 1.0 div:2", {minus_three}), bits_of(2.0F));
  EXPECT_EQ(result_of("v_add_f32_e64 v1, v1, 1.0 clamp", {minus_three}), 0U);
  EXPECT_EQ(result_of("v_add_f32_e64 v1, v1, 1.0 clamp", {0x7fc00000}), 0U);
  EXPECT_EQ(result_of("v_sub_u32_e64 v1, 1, 2 clamp"), 0U);
  EXPECT_EQ(result_of("v_add_i32 v1, v1, 1 clamp", {0x7fffffff}), 0x7fffffffU);
}

TEST(VectorAlu, SdwaSelectsPartsOfRegisters) {
  const auto sum = [](const std::string& rest) {
    return result_of("v_add_u32_sdwa v1, sext(v2), v3 dst_sel:BYTE_1 dst_unused:" + rest +
                         " src0_sel:BYTE_2 src1_sel:WORD_1",
                     {0x11223344, 0x00f00000, 0x00010000});
  };
  EXPECT_EQ(sum("UNUSED_PAD"), 0x0000f100U);
  EXPECT_EQ(sum("UNUSED_SEXT"), 0xfffff100U);
  EXPECT_EQ(sum("UNUSED_PRESERVE"), 0x1122f144U);
}

TEST(VectorAlu, TheHighHalfOfASmallResultDependsOnTheInstruction) {
  EXPECT_EQ(result_of("v_add_f16 v1, 1.0, v1", {0xabcd3c00}), 0x00004000U);
  EXPECT_EQ(result_of("v_add_f16 v1, 1.0, v1", {0xabcd3c00}, gfx11_wave32), 0xabcd4000U);
  EXPECT_EQ(result_of("v_mad_u16 v1, v2, v2, 1 op_sel:[1,0,0,1]", {0xabcd, 0x30002}), 0x7abcdU);
}

TEST(VectorAlu, PackedOperationsChooseAndNegateEachHalf) {
  EXPECT_EQ(result_of("v_pk_sub_i16 v1, v1, v1 op_sel:[1,0] op_sel_hi:[0,1]", {0x00050002}),
            0xfffd0003U);
  EXPECT_EQ(result_of("v_pk_add_f16 v1, v1, 1.0 op_sel_hi:[1,0] neg_hi:[1,0]", {0x42003c00}),
            0xc0004000U);
  EXPECT_EQ(result_of("v_pk_mov_b32 v[2:3], v[2:3], v[2:3] op_sel:[1,0]; v_sub_u32 v1, v2, v3",
                      {0, 1, 10}),
            9U);
}

TEST(VectorAlu, DenormalsFollowTheMode) {
  const Kernel flushing{.keeps_denormals = false};
  const std::string halve = "v_mul_f32 v1, 0.5, v1";
  const U32 least_normal = 0x00800000;
  EXPECT_EQ(result_of(halve, {least_normal}), least_normal / 2);
  EXPECT_EQ(result_of(halve, {least_normal}, flushing), 0U);
  EXPECT_EQ(result_of("v_mul_f32 v1, 2.0, v1", {least_normal / 2}, flushing), 0U);
  EXPECT_EQ(result_of("s_setreg_imm32_b32 hwreg(HW_REG_MODE, 4, 2), 3;" + halve, {least_normal},
                      flushing),
            least_normal / 2);
  EXPECT_EQ(result_of("v_mad_f32 v1, v1, 0.5, 0", {least_normal}), 0U);
}

TEST(VectorAlu, MinimaKnowNansAndSignedZeros) {
  EXPECT_EQ(result_of("v_min_f32 v1, 1.0, v1", {0x7fc00000}), bits_of(1.0F));
  EXPECT_EQ(result_of("v_min_f32 v1, 1.0, v1", {0x7f800001}), 0x7fc00001U);
  EXPECT_EQ(result_of("v_min_f32 v1, 0, v1", {0x80000000}), 0x80000000U);
}

TEST(VectorAlu, TheDigitsOfTwoOverPiAreRight) {
  // The first two segments of fdlibm's table: 0.a2f9836e4e441529fc2757d1f534...
  const std::string first = "v_trig_preop_f64 v[2:3], 1.0, 0;";
  EXPECT_EQ(result_of(first + "v_mov_b32 v1, v3"), 0x3fe45f30U);
  EXPECT_EQ(result_of(first + "v_mov_b32 v1, v2"), 0x6dc9c882U);
  EXPECT_EQ(result_of("v_trig_preop_f64 v[2:3], 1.0, 1; v_mov_b32 v1, v3"), 0x3c94a7f0U);
}

TEST(VectorAlu, BothHalvesOfADualInstructionReadFirst) {
  EXPECT_EQ(result_of("v_dual_mov_b32 v1, v2 :: v_dual_mov_b32 v2, v1; v_sub_nc_u32 v1, v1, v2",
                      {1, 10}, gfx11_wave32),
            9U);
}

TEST(VectorAlu, RegistersCanBeIndexed) {
  EXPECT_EQ(result_of("s_set_gpr_idx_on 1, gpr_idx(SRC0); v_mov_b32 v1, v2; s_set_gpr_idx_off",
                      {1, 2, 3}),
            3U);
  EXPECT_EQ(result_of("s_mov_b32 m0, 1; v_movrels_b32 v1, v2", {1, 2, 3}, gfx11_wave32), 3U);
}

}  // namespace
}  // namespace amd_sim
