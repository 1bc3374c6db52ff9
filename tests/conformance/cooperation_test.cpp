#include <fmt/format.h>

#include "tests/support/builtin_test.hpp"

namespace gpx::test {
namespace {

/// Sub-groups, and what OpenCL C 2.0 added. Each kernel checks itself against plain loops, and
/// counts its checks.
class Cooperation : public BuiltinTest {
 protected:
  void SetUp() override {
    if (!has("cl_khr_subgroups")) {
      GTEST_SKIP() << "no cl_khr_subgroups, and so perhaps no OpenCL C 2.0";
    }
  }

  /// gpx offers sub-groups in every version.
  [[nodiscard]] std::string oldest_version() const {
    return device.info().backend == "hip" ? "-cl-std=CL1.2" : "-cl-std=CL2.0";
  }

  /// Runs two groups of each shape, most of which end in a partial sub-group.
  void expect_checks(const std::string& text, int checks, const std::string& options) const {
    const auto checker = kernel_with(R"(
      #define CHECK(condition) if (condition) atomic_inc(out); else out[1] = __LINE__;
      #define LOCAL_INDEX (get_local_id(1) * get_local_size(0) + get_local_id(0))
      #define ITEMS (get_local_size(0) * get_local_size(1))
      #define VALUE(T, index) ((T)((index) * 37 % 11) - (T)4)
      #define CHECK_SCANS(group, T, name, combine, first, index, count) { \
        const T own = VALUE(T, first + index); \
        T total = VALUE(T, first), before = total, through = total; \
        for (uint i = 1; i < count; ++i) { \
          total = combine(total, VALUE(T, first + i)); \
          before = i < index ? total : before; \
          through = i <= index ? total : through; \
        } \
        const T exclusive = group##_scan_exclusive_##name(own); \
        CHECK(index == 0 ? combine(exclusive, own) == own : exclusive == before) \
        CHECK(group##_scan_inclusive_##name(own) == through) \
        CHECK(group##_reduce_##name(own) == total) }
      #define SUM(a, b) (a + b)
      #line 1
      )" + text,
                                     options);
    for (const Range& group : {Range{5, 1}, Range{11, 6}, Range{129, 1}, Range{16, 16}}) {
      const auto out = device.create_buffer(std::vector<int>(2));
      queue.launch(checker, {.global = {2 * group[0], group[1]}, .local = group}, out);
      const auto items = static_cast<int>(2 * group[0] * group[1]);
      EXPECT_EQ(contents<int>(out), (std::vector{checks * items, 0})) << fmt::format(
          "the checks passed, and a line that failed, in groups of {} x {}", group[0], group[1]);
    }
  }
};
GPX_IN_OPENCL_C_ON(Cooperation, "");

TEST_P(Cooperation, SubGroupsVoteScanAndBroadcast) {
  expect_checks(R"(kernel void k(global int* out) {
    const uint lane = get_sub_group_local_id(), size = get_sub_group_size();
    const uint most = get_max_sub_group_size(), first = get_sub_group_id() * most;
    CHECK(first + lane == LOCAL_INDEX && size == min(most, (uint)ITEMS - first))
    CHECK(get_num_sub_groups() == (ITEMS + most - 1) / most)
    CHECK(sub_group_all(lane < size) && !sub_group_all(lane != size - 1))
    CHECK(sub_group_any(lane == size - 1) && !sub_group_any(lane >= size))
    CHECK(sub_group_broadcast(-(long)lane, size - 1) == 1 - (long)size)
    CHECK_SCANS(sub_group, int, add, SUM, first, lane, size)
    CHECK_SCANS(sub_group, uint, min, min, first, lane, size)
    CHECK_SCANS(sub_group, long, max, max, first, lane, size)
    CHECK_SCANS(sub_group, float, add, SUM, first, lane, size)
    CHECK_SCANS(sub_group, double, min, min, first, lane, size)
    local uint ids[256];
    ids[LOCAL_INDEX] = lane;
    sub_group_barrier(CLK_LOCAL_MEM_FENCE);
    CHECK(ids[first + size - 1 - lane] == size - 1 - lane) })",
                21, oldest_version());
}

TEST_P(Cooperation, SubGroupsShuffle) {
  if (!has("cl_khr_subgroup_shuffle_relative")) {
    GTEST_SKIP() << "no cl_khr_subgroup_shuffle_relative";
  }
  expect_checks(R"(kernel void k(global int* out) {
    const int lane = get_sub_group_local_id(), size = get_sub_group_size();
    CHECK(sub_group_shuffle((char)-lane, size - 1 - lane) == lane + 1 - size)
    CHECK(sub_group_shuffle_xor(lane + 0.1, 3) == (lane ^ 3) + 0.1 || (lane ^ 3) >= size)
    CHECK(sub_group_shuffle_up((half)lane, 2) == (half)(lane - 2) || lane < 2)
    CHECK(sub_group_shuffle_down((long)lane << 31, 1) == (lane + 1L) << 31 || lane + 1 >= size)
    CHECK(lane % 2 != 0 || sub_group_shuffle(lane + 7, 0) == 7)
    barrier(CLK_LOCAL_MEM_FENCE); })",
                5, oldest_version());
}

TEST_P(Cooperation, WorkGroupsVoteScanAndBroadcast) {
  expect_checks(R"(kernel void k(global int* out) {
    const uint index = LOCAL_INDEX, size = ITEMS;
    CHECK(work_group_all(index + 2) && !work_group_all(index != size - 1))
    CHECK(work_group_any(index == size - 1) && !work_group_any(index >= size))
    CHECK(work_group_broadcast(index + 0.5, 3, get_local_size(1) - 1) == size - get_local_size(0) + 3.5)
    CHECK_SCANS(work_group, int, add, SUM, 0, index, size)
    CHECK_SCANS(work_group, ulong, min, min, 0, index, size)
    CHECK_SCANS(work_group, float, max, max, 0, index, size) })",
                12, "-cl-std=CL2.0");
}

TEST_P(Cooperation, GenericPointersKnowTheirSpace) {
  expect_checks(R"(
    global float in_program[4] = {1, 2, 3, 4};
    int space_of(void* at) { return (to_global(at) != NULL) + 2 * (to_local(at) != NULL) + 4 * (to_private(at) != NULL); }
    kernel void k(global int* out) {
      local float in_group[256];
      float own, *choices[] = {in_program, in_group + LOCAL_INDEX, &own};
      const int which = LOCAL_INDEX % 3;
      CHECK(space_of(choices[which]) == 1 << which)
      CHECK(get_fence(choices[1]) == CLK_LOCAL_MEM_FENCE)
      CHECK(vload2(1, choices[0]).y == 4)
      CHECK(fract(2.25f, choices[1 + which % 2]) == 0.25f && *choices[1 + which % 2] == 2)
      CHECK(ctz((uchar)(which * 128)) == (which == 1 ? 7 : 8) && ctz(1ul << 40 + which) == 40 + which) })",
                5, "-cl-std=CL2.0");
}

TEST_P(Cooperation, AtomicsKeepTheirOrder) {
  const auto count =
      kernel_with(R"(
    #pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
    #pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
    global atomic_int finished = ATOMIC_VAR_INIT(0);
    global atomic_float sum = ATOMIC_VAR_INIT(0);
    global atomic_flag is_claimed = ATOMIC_FLAG_INIT;
    kernel void k(global long* out, global int* of_groups) {
      local atomic_int in_group;
      if (get_local_id(0) == 0) atomic_init(&in_group, 0);
      work_group_barrier(CLK_LOCAL_MEM_FENCE);
      atomic_fetch_add_explicit(&in_group, 1, memory_order_relaxed, memory_scope_work_group);
      atomic_fetch_min((global atomic_long*)out, -(long)get_global_id(0) << 32);
      if (!atomic_flag_test_and_set(&is_claimed)) out[1] += 1;
      float seen = atomic_load_explicit(&sum, memory_order_relaxed);
      while (!atomic_compare_exchange_weak(&sum, &seen, seen + 0.5f)) {}
      work_group_barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE, memory_scope_device);
      if (get_local_id(0) != 0) return;
      // The last group to finish must see what all the others wrote.
      of_groups[get_group_id(0)] = atomic_load(&in_group);
      if (atomic_fetch_add_explicit(&finished, 1, memory_order_acq_rel) == get_num_groups(0) - 1) {
        for (int group = 0; group < get_num_groups(0); ++group) out[2] += of_groups[group];
        out[3] = atomic_exchange(&sum, 0.0f);
      } })",
                  device.info().backend == "hip" ? "-cl-std=CL3.0" : "-cl-std=CL2.0");
  const auto out = device.create_buffer(std::vector<std::int64_t>(4));
  queue.launch(count, {.global = 200, .local = 40}, out, device.create_buffer(20));
  EXPECT_EQ(contents<std::int64_t>(out),
            (std::vector<std::int64_t>{-199 * 0x100000000, 1, 200, 100}));
}

}  // namespace
}  // namespace gpx::test
