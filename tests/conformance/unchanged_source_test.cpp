// Valid OpenCL C that a compiler would get wrong if it edited the text.

#include "tests/support/device_test.hpp"
#include "tests/support/expect_error.hpp"

namespace gpx::test {
namespace {

class UnchangedSource : public DeviceTest {
 protected:
  /// What the program's one kernel leaves in an int that held 21.
  [[nodiscard]] int answer_of(const std::string& text, const Grid& grid = {.global = 1}) const {
    const auto program = device.build(Source::from_text(text));
    const auto out = device.create_buffer(std::vector{21});
    queue.launch(program.kernel(program.kernel_names().at(0)), grid, out);
    return contents<int>(out).at(0);
  }
};
INSTANTIATE_TEST_SUITE_P(On, UnchangedSource, ::testing::ValuesIn(native_opencl_c_targets()),
                         name_of);

TEST_P(UnchangedSource, ThePreprocessorSeesNoMacrosOfGpx) {
  EXPECT_EQ(answer_of(R"(
    #define SPELL(word) #word
    #define SPELLED(word) SPELL(word)
    #define JOIN(a, b) a##b
    #define JOINED(a, b) JOIN(a, b)
    #undef get_global_id
    kernel void JOINED(my_, kernel)(global int* out) {
      *out = 100 * sizeof(SPELLED(kernel)) + get_global_id(0) + (mad_hi)(1 << 30, 8, 0) * 10; })",
                      {.global = 1, .offset = 5}),
            725);
}

TEST_P(UnchangedSource, EveryKindOfInlineFunctionIsDefined) {
  if (device.info().backend != "hip") {
    GTEST_SKIP() << "OpenCL runtimes differ over a bare inline function";
  }
  EXPECT_EQ(answer_of(R"(
    inline int one(int x) { return x + 1; }
    inline __attribute__((noinline)) int two(int x) { return x + 20; }
    static inline int three(int x) { return x + 300; }
    kernel __attribute__((noinline)) void k(global int* out) { *out = one(two(three(*out))); })"),
            342);
  EXPECT_EQ(answer_of(R"(
    extern inline __attribute__((noinline)) int twice(int x) { return 2 * x; }
    kernel void k(global int* out) { *out = twice(*out); })"),
            42);
}

TEST_P(UnchangedSource, ConstantsMayHoldStringsAndPointers) {
  EXPECT_EQ(answer_of(R"(
    constant int primes[] = {2, 3, 5};
    typedef struct { char name[4]; constant int* first; } Row;
    constant Row rows[] = {{"abc", primes}, {"xyz", primes + 1}};
    typedef struct { int values[40]; } Block;
    constant Block blocks[] = {{{1}}, {{0, 7}}};
    __attribute__((noinline)) int second_of(constant Block* at, int index) {
      const Block copy = *at;
      return copy.values[index];
    }
    kernel void k(global int* out) {
      const int odd = *out % 2;
      *out = 1000 * rows[odd].first[1] + rows[odd].name[2] + 10000 * second_of(blocks + odd, odd); })"),
            75000 + 'z');
}

TEST_P(UnchangedSource, AKernelMayPassAStructToAnother) {
  struct Pair {
    int first;
    int second;
  };
  const auto out = device.create_buffer(std::vector{0, 0});
  queue.launch(kernel(R"(
    typedef struct { int first, second; } Pair;
    kernel void inner(global int* out, Pair pair) { pair.first += 5; out[0] = pair.first; }
    kernel void k(global int* out, Pair pair) { inner(out, pair); out[1] = pair.first; })"),
               {.global = 1}, out, Pair{1, 2});
  EXPECT_EQ(contents<int>(out), (std::vector{6, 1}));
}

TEST_P(UnchangedSource, AnImagesAccessIsChecked) {
  if (device.emulates_images() && device.info().backend == "opencl") {
    GTEST_SKIP() << "To an OpenCL runtime, an emulated image is a plain pointer";
  }
  GPX_EXPECT_ERROR(build, device.build(Source::from_text(R"(kernel void k(read_only image2d_t in) {
                            write_imagef(in, (int2)0, (float4)1); })")));
}

TEST_P(UnchangedSource, AGridMayHaveMoreThan65535GroupsInAnyDimension) {
  constexpr std::size_t groups = 65535 + 3;
  // Only the groups around the limit write, so that this is quick in the simulator.
  const auto last_ids = kernel(R"(kernel void k(global uint* out, int axis) {
    const size_t group = get_group_id(axis);
    if (group >= 65534 && get_local_id(axis) == 1) {
      vstore4((uint4)(get_global_id(axis), get_num_groups(axis), get_global_size(axis),
                      get_global_offset(axis)), group - 65534, out);
    } })");
  std::vector<std::uint32_t> expected;
  for (std::uint32_t group = 65534; group < groups; ++group) {
    expected.insert(expected.end(), {(2 * group) + 1 + 7, groups, 2 * groups, 7});
  }
  for (const int axis : {0, 1, 2}) {
    const auto along = [&](std::size_t on_axis, std::size_t elsewhere) {
      return Range{axis == 0 ? on_axis : elsewhere, axis == 1 ? on_axis : elsewhere,
                   axis == 2 ? on_axis : elsewhere};
    };
    const auto out = device.create_buffer(std::vector<std::uint32_t>(expected.size()));
    queue.launch(last_ids,
                 {.global = along(2 * groups, 1), .local = along(2, 1), .offset = along(7, 0)}, out,
                 axis);
    EXPECT_EQ(contents(out), expected) << axis;
  }
}

}  // namespace
}  // namespace gpx::test
