#include <algorithm>
#include <limits>

#include "tests/support/device_test.hpp"
#include "tests/support/expect_error.hpp"

namespace gpx::test {
namespace {

GPX_DEVICE_SUITE(Rects);

/// Three rows of four.
constexpr std::string_view letters = "abcdefghijkl";

TEST_P(Rects, MoveABoxInEveryDirection) {
  const auto buffer = device.create_buffer(std::string(10, '.'));
  queue.write(buffer, letters, {.size = {2, 2}, .from = {{1, 1}, 4}, .to = {{3, 0}, 5}});
  queue.copy(buffer, buffer, {.size = {1, 2}, .from = {{4, 0}, 5}, .to = {{0, 0}, 5}});
  std::string text(10, ' ');
  queue.read(buffer, text);
  EXPECT_EQ(text, "g..fgk..jk");

  const auto pinned = device.create_host_buffer(6);
  std::ranges::fill(pinned.as<char>(), '-');
  queue.read_async(buffer.slice(3), pinned,
                   {.size = {2, 1, 2}, .from = {{}, 5, 5}, .to = {{}, 3, 3}});
  queue.write_async(buffer, pinned, {.size = {1, 2}, .from = {{2}, 3}, .to = {{1}, 5}});
  queue.read(buffer, text, {.size = {5, 2}});
  EXPECT_EQ(std::string_view(pinned.as<char>().data(), 6), "fg-jk-");
  EXPECT_EQ(text, "g-.fgk-.jk");
}

TEST_P(Rects, ABoxMayEndWhereItsBufferDoes) {
  const auto from = device.create_buffer(letters);
  const auto to = device.create_buffer(std::string(12, '.'));
  const Layout last_column{{1, 1}, 2, 6};
  queue.copy(from, to, {{1, 2, 2}, last_column, last_column});
  std::string text(12, ' ');
  queue.read(to, text);
  EXPECT_EQ(text, "...d.f...j.l");
  queue.write(to, letters, {{1, 2, 2}, {}, last_column});
  queue.read(to, text, {{1, 2, 2}, last_column, {}});
  EXPECT_EQ(text, "abcd.f...j.l");
}

TEST_P(Rects, TheLastSliceOfDenseRowsNeedsNoGapAfterIt) {
  const Layout spaced{{}, 2, 8};
  const auto from = device.create_buffer(letters);
  const auto to = device.create_buffer(std::string(12, '.'));
  queue.copy(from, to, {{2, 2, 2}, spaced, spaced});
  std::string text(12, ' ');
  queue.read(to, text);
  EXPECT_EQ(text, "abcd....ijkl");
  queue.write(to, letters, {{2, 2, 2}, {}, spaced});
  queue.read(to, text, {{2, 2, 2}, spaced, {}});
  EXPECT_EQ(text, "abcdefghijkl");
}

TEST_P(Rects, APinnedSideMayStartAnywhere) {
  const auto buffer = device.create_buffer(letters);
  const auto pinned = device.create_host_buffer(12);
  std::ranges::fill(pinned.as<char>(), '-');
  queue.read_async(buffer, pinned, {.size = {2, 2}, .from = {{1, 1}, 4}, .to = {{3, 1}, 3}});
  queue.write_async(buffer, pinned, {.size = {1, 2}, .from = {{7}, 3}, .to = {{}, 2}});
  std::string text(12, ' ');
  queue.read(buffer, text);
  EXPECT_EQ(std::string_view(pinned.as<char>().data(), 12), "------fg-jk-");
  EXPECT_EQ(text, "gbkdefghijkl");
}

TEST_P(Rects, RefuseBadBoxes) {
  constexpr auto huge = std::numeric_limits<std::size_t>::max();
  const auto buffer = device.create_buffer(100);
  const auto write = [&](const Rect& rect) { queue.write(buffer, letters, rect); };
  write({.size = {0, 5}});
  GPX_EXPECT_REFUSED(write({}), "size is not given");
  GPX_EXPECT_REFUSED(write({.size = {4, 4}}), "ends at byte 16", "source has 12");
  GPX_EXPECT_REFUSED(write({.size = {4, 2}, .to = {{}, 97}}), "ends at byte 101", "target has 100");
  GPX_EXPECT_REFUSED(write({.size = {4, 2}, .to = {{}, 3}}), "row pitch is 3");
  GPX_EXPECT_REFUSED(write({.size = {2, 2, 2}, .to = {{}, 4, 10}}), "slice pitch is 10");
  GPX_EXPECT_REFUSED(write({.size = {1, 3}, .to = {{}, (huge / 2) + 1}}), "does not fit");
  GPX_EXPECT_REFUSED(write({.size = 1, .to = {-1}}), "does not fit");
  GPX_EXPECT_REFUSED(
      queue.copy(buffer, buffer, {.size = {2, 3}, .from = {{}, 10}, .to = {{1, 2}, 10}}),
      "overlaps");
  GPX_EXPECT_REFUSED(queue.copy(buffer, buffer.slice(50), {.size = {2, 3}, .from = {{}, 10}}),
                     "same pitches");
}

}  // namespace
}  // namespace gpx::test
