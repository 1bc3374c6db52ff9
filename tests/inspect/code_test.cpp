#include <nlohmann/json.hpp>

#include "src/base/text.hpp"
#include "src/inspect/assembly_folder.hpp"
#include "src/inspect/disassembly.hpp"
#include "src/inspect/instructions.hpp"
#include "tests/support/folder.hpp"
#include "tests/support/programs.hpp"

namespace gpx::test {
namespace {

using nlohmann::json;

constexpr const char* two_kernels = R"(
__attribute__((noinline)) float rooted(float x) { return native_sqrt(x); }
kernel void calls(global float* y, int n) {
  local float tile[1024];
  for (int i = 0; i < n; ++i) tile[i] = rooted(y[i]);
  barrier(CLK_LOCAL_MEM_FENCE);
  y[get_global_id(0)] = tile[get_local_id(0)];
}
__attribute__((reqd_work_group_size(16, 4, 1)))
kernel void doubles(global double* y) { y[get_global_id(0)] *= 3.5; }
)";

[[maybe_unused]] void expect_code_for(const std::string& target, const std::string& extension,
                                      const std::string& binary) {
  SCOPED_TRACE(target);
  const Folder folder;
  const auto built = run("bin/gpx-cc", {folder.write("k.cl", two_kernels), "--target", target,
                                        "--asm", folder / "the code", "--format", "json"});
  ASSERT_TRUE(exits_with(built, 0));
  const auto calls = folder.read("the code/" + target + "/calls" + extension);
  const auto doubles = folder.read("the code/" + target + "/doubles" + extension);
  EXPECT_TRUE(mentions(calls, {"rooted", "sqrt"}));
  EXPECT_EQ(doubles.find("sqrt"), std::string::npos);
  EXPECT_TRUE(folder.read("the code/" + target + "/" + binary).starts_with("\177ELF"));

  const auto kernels = json::parse(built.output).at("targets").at(0).at("kernels");
  const auto& first = kernels.at(0);
  EXPECT_EQ(first.at("local_bytes"), 4096);
  EXPECT_EQ(first.at("group_size"), 256);
  EXPECT_EQ(first.at("wave_size"), target == "gfx90a" ? 64 : 32);
  EXPECT_EQ(first.at("scalar_registers").is_null(), target == "sm_90");
  EXPECT_EQ(first.at("instructions").at("special"), 1);
  EXPECT_GE(first.at("instructions").at("local"), 2);
  EXPECT_GT(first.at("code_bytes"), kernels.at(1).at("code_bytes"));
  EXPECT_EQ(kernels.at(1).at("group_size"), 64);
  EXPECT_EQ(kernels.at(1).at("instructions").at("memory"), 2);
  EXPECT_GE(kernels.at(1).at("instructions").at("double"), 1);
  EXPECT_EQ(kernels.at(1).at("occupancy").at("waves"),
            kernels.at(1).at("occupancy").at("max_waves"));
}

#ifdef HAS_COMGR
TEST(Assembly, OfAmdHasEachKernelWithWhatItCalls) {
  expect_code_for("gfx90a", ".s", "program.co");
  expect_code_for("gfx1030", ".s", "program.co");
}

TEST(Assembly, BranchesGoToLabels) {
  const Folder folder;
  const auto built = run("bin/gpx-cc", {folder.write("k.cl", two_kernels), "--target", "gfx90a",
                                        "--asm", folder.path()});
  EXPECT_TRUE(mentions(built.output, {"scalar regs", "occupancy", "8 of 8", "instructions"}));
  const auto text = folder.read("gfx90a/calls.s");
  std::size_t branches = 0;
  for (const auto& line : base::split(text, '\n')) {
    if (line.starts_with("s_cbranch")) {
      ++branches;
      EXPECT_TRUE(mentions(text, {"\n" + std::string{base::after(line, " ")} + ":\n"}));
    }
  }
  EXPECT_GE(branches, 2U);
}
#endif

#ifdef HAS_CUDA
TEST(Assembly, OfNvidiaIsPtx) {
  expect_code_for("sm_90", ".ptx", "program.cubin");
}
#endif

TEST(Assembly, ACpuHasNoneAndKeepsItsResults) {
  const Folder folder;
  const auto built = run("bin/gpx-cc", {folder.write("k.cl", two_kernels), "--target", "opencl:cpu",
                                        "--asm", folder / "code", "--output", folder / "k.gpx"});
  EXPECT_TRUE(exits_with(built, 77));
  EXPECT_TRUE(mentions(built.errors, {"no assembly", "GPUs"}));
  EXPECT_TRUE(folder.names().contains("k.gpx"));

  const auto ran = run("bin/gpx-run", {"--device", "opencl:cpu", "--quick", "sha256", "--messages",
                                       "8", "--asm", folder / "code"});
  EXPECT_TRUE(exits_with(ran, 77));
  EXPECT_TRUE(mentions(ran.errors, {"no assembly"}));
  EXPECT_TRUE(mentions(ran.output, {"GB/s"}));
}

TEST(Assembly, AFileInTheFoldersPlaceIsRefusedBeforeAnyWork) {
  const Folder folder;
  const auto file = folder.write("k.cl", two_kernels);
  EXPECT_TRUE(fails_in_one_line(run("bin/gpx-cc", {file, "--target", "gfx90a", "--asm", file}), 2,
                                {"--asm", "k.cl"}));
  EXPECT_TRUE(
      fails_in_one_line(run("bin/gpx-run", {"sha256", "--asm", file}), 2, {"--asm", "k.cl"}));
}

TEST(Assembly, NamesStayInsideTheFolderAndApart) {
  const Folder folder;
  inspect::AssemblyFolder code{folder / "code"};
  code.write({"../hip:0"}, {.name = "sum<int>", .assembly = "one"});
  code.write({"../hip:0"}, {.name = "sum(int)", .assembly = "two"});
  EXPECT_EQ(folder.read("code/---hip-0/sum-int-.s"), "one");
  EXPECT_EQ(folder.read("code/---hip-0/sum-int-.2.s"), "two");
}

TEST(Assembly, PtxStatementsCountAlikeOnOneLineOrMany) {
  const auto* one_line =
      "{ .reg .f64 d; mov.b64 d, {%r1, 0}; div.rn.f64 d, d, d; } @%p1 bra L; // not; add.s32\n";
  const auto* many = "{\n.reg .f64 d;\nmov.b64 d, {%r1, 0};\ndiv.rn.f64 d, d, d;\n}\n@%p1 bra L;\n";
  EXPECT_EQ(inspect::total_of(inspect::count_ptx_instructions(one_line)), 3U);
  EXPECT_EQ(inspect::count_ptx_instructions(one_line), inspect::count_ptx_instructions(many));
  EXPECT_EQ(inspect::count_costly_ptx_instructions(one_line),
            (inspect::OpcodeCounts{{"div.rn.f64", 1}}));
}

TEST(Assembly, PtxOfNvidiasOwnStyleIsSplitAndCounted) {
  const auto program = inspect::Disassembly::of_ptx(R"(.version 8.0
.func  (.param .b32 func_retval0) my_helper
(
	.param .b32 my_helper_param_0
)
;
.entry k(
	.param .u64 .ptr .global .align 4 k_param_0
)
.reqntid 64, 1, 1
{
	.reg .f32 	%f<3>;
	ld.param.u64 	%rd1, [k_param_0];
	// inline asm
	@!%p1 bra 	$L__BB0_2;
	ld.shared.f32 	%f1, [%rd1];
	st.local.f32 	[%rd1], %f1;
	call.uni (retval0),
	my_helper,
	(
	param0
	);
BB0_2:
	ret;
}
.func  (.param .b32 func_retval0) my_helper(
	.param .b32 my_helper_param_0
)
{
	fma.rn.f64 	%fd1, %fd1, %fd1, %fd1;
	ret;
}
)");
  EXPECT_EQ(program.reached_from("k"), (Words{"k", "my_helper"}));
  EXPECT_EQ(program.reached_from("absent"), Words{});
  EXPECT_EQ(inspect::count_ptx_instructions(program.text_of("k") + program.text_of("my_helper")),
            (inspect::InstructionCounts{0, 1, 0, 0, 0, 1, 1, 0, 4, 1}));
}

}  // namespace
}  // namespace gpx::test
