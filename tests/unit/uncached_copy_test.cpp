#include "src/base/uncached_copy.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <vector>

namespace gpx::base {
namespace {

TEST(CopyUncached, CopiesAnySizeToAnyOffsetAndNothingMore) {
  std::vector<unsigned char> from(250);
  std::iota(from.begin(), from.end(), 1);
  for (std::size_t offset = 0; offset <= 64; ++offset) {
    for (std::size_t size = 0; size <= 200; ++size) {
      const auto part = std::span{from}.subspan(offset % 7, size);
      std::vector<unsigned char> actual(300);
      auto expected = actual;
      std::ranges::copy(part, std::span{expected}.subspan(offset).begin());
      copy_uncached(std::as_bytes(part), std::as_writable_bytes(std::span{actual}.subspan(offset)));
      ASSERT_EQ(actual, expected) << size << " bytes at " << offset;
    }
  }
}

}  // namespace
}  // namespace gpx::base
