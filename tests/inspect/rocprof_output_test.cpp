#include "src/harness/measure/rocprof_output.hpp"

#include <gtest/gtest.h>

#include <gpx/error.hpp>

#include "src/base/text.hpp"
#include "tests/support/expect_error.hpp"

namespace gpx::test {
namespace {

using Sums = std::map<std::string, double>;

constexpr const char* profiled =
    R"csv("Correlation_Id","Dispatch_Id","Agent_Id","Kernel_Name","Counter_Name","Counter_Value"
1,1,"Agent 2","work","SQ_WAVES",500.000000
4,4,"Agent 2","void sum<int, 2>(int*, int)","SQ_WAVES",1.6e+01
2,2,"Agent 2","mark.kd","SQ_WAVES",1.000000
3,3,"Agent 2","work","SQ_WAVES",64.000000
3,3,"Agent 2","work","SQ_WAVES",64.000000
3,3,"Agent 2","work","TCC_HIT_sum",7.000000
5,5,"Agent 2","mark","SQ_WAVES",1.000000
)csv";

TEST(RocprofOutput, SumsTheDispatchesBetweenTheMarkersAndDropsAnIncompleteCounter) {
  EXPECT_EQ(bench::sum_between_markers(profiled, "mark"), (Sums{{"SQ_WAVES", 144}}));
  EXPECT_EQ(bench::sum_between_markers("\xef\xbb\xbf" + base::replace_all(profiled, "\n", "\r\n"),
                                       "mark"),
            (Sums{{"SQ_WAVES", 144}}));
}

TEST(RocprofOutput, AnythingUnexpectedIsAnErrorAndNeverAZero) {
  const auto error_with = [](const char* from, const char* to) -> std::string {
    try {
      bench::sum_between_markers(base::replace_all(profiled, from, to), "mark");
    } catch (const RuntimeError& error) {
      return error.what();
    }
    return "";
  };
  EXPECT_TRUE(mentions(error_with(profiled, ""), {"no column Dispatch_Id"}));
  EXPECT_TRUE(mentions(error_with("Counter_Value", "Value"), {"no column Counter_Value"}));
  EXPECT_TRUE(mentions(error_with(",7.000000", ""), {"5 fields on line 7"}));
  EXPECT_TRUE(mentions(error_with("7.000000", "nan"), {"lacks a number on line 7"}));
  EXPECT_TRUE(mentions(error_with("mark.kd", "other"), {"1 of gpx's 2 launches"}));
  EXPECT_TRUE(mentions(error_with("5,5,", "1,1,"), {"no kernel for the run"}));
}

}  // namespace
}  // namespace gpx::test
