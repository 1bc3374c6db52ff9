#include <gtest/gtest.h>

#include <bit>

#include "src/code/printf/format.hpp"

namespace gpx::code {
namespace {

/// Each of `values` is an argument's lane.
std::string printed(const std::string& format, const std::vector<std::int64_t>& values = {}) {
  std::vector<backend::PrintfItem> items{{0, 0, 0}};
  for (const auto value : values) {
    items.push_back({backend::PrintfItem::no_string, 0, static_cast<std::uint64_t>(value)});
  }
  return format_printf(items, {format});
}

TEST(PrintfFormat, TheLengthSaysHowManyBitsCount) {
  EXPECT_EQ(printed("%hhd %hhu %hx %u %lu %ld", {255, -1, -2, -1, -1, -1}),
            "-1 255 fffe 4294967295 18446744073709551615 -1");
  EXPECT_EQ(printed("%+04v3hld|%-3c|%#o", {1, -2, 3, 'x', 8}), "+001,-002,+003|x  |010");
  EXPECT_EQ(
      printed("%.2e %a", {std::bit_cast<std::int64_t>(1.5), std::bit_cast<std::int64_t>(2.0)}),
      "1.50e+00 0x1p+1");
}

TEST(PrintfFormat, WhatIsMalformedIsPrintedAsWritten) {
  for (const auto* format : {"%", "100% ", "%n", "%*d", "%v4hld", "%vd", "%v99999999999999999999d",
                             "%5", "%1$d", "%hh"}) {
    EXPECT_EQ(printed(format, {1}), format);
  }
  EXPECT_EQ(printed("%d %d %s", {1}), "1 %d %s");
  EXPECT_EQ(printed("%s", {1}), "(null)");
  EXPECT_EQ(format_printf({}, {}), "");
}

}  // namespace
}  // namespace gpx::code
