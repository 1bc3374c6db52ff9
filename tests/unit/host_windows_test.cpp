#include "src/runtime/mapping/host_windows.hpp"

#include <array>
#include <vector>

#include "tests/support/expect_error.hpp"

namespace gpx::detail {
namespace {

class MappingWindows : public ::testing::Test {
 protected:
  static constexpr std::size_t one_mib = std::size_t{1} << 20;

  class CountedMemory final : public backend::HostBuffer {
   public:
    CountedMemory(std::size_t bytes, std::size_t& total) : memory_(bytes), total_{&total} {
      total += bytes;
    }
    ~CountedMemory() override { *total_ -= memory_.size(); }

    std::byte* data() override { return memory_.data(); }

   private:
    std::vector<std::byte> memory_;
    std::size_t* total_;
  };

  /// Of one of several buffers of 1 GiB.
  HostWindows::Lease lease(std::size_t buffer, std::size_t offset, std::size_t bytes) {
    return windows.lease({.owner = &buffers.at(buffer), .bytes = 1024 * one_mib}, offset, bytes,
                         [&](std::size_t size) {
                           if (pinned + size > most_pinned) {
                             throw OutOfMemory{"no room"};
                           }
                           ++pins;
                           return std::make_unique<CountedMemory>(size, pinned);
                         });
  }

  std::array<int, 3> buffers{};
  std::size_t pins = 0;
  std::size_t pinned = 0;
  std::size_t most_pinned = 100 * one_mib;
  Reaper reaper;
  HostWindows windows{reaper, 4 * one_mib};
};

TEST_F(MappingWindows, AreSmallForSmallMapsAndServeWhatLiesInside) {
  auto ended = lease(0, 500 * one_mib, 1000);
  auto* const first = ended.get();
  ended.reset();
  EXPECT_LT(pinned, one_mib);
  EXPECT_EQ(lease(0, (500 * one_mib) + 10, 20).get(), first + 10);
  EXPECT_NE(lease(1, 500 * one_mib, 1000).get(), first);
  EXPECT_EQ(pins, 2U);
}

TEST_F(MappingWindows, GoWithTheirOwnerOrWhenALargerOneCoversThem) {
  lease(0, one_mib, one_mib).reset();
  lease(0, 0, 2 * one_mib).reset();
  lease(1, 0, one_mib).reset();
  EXPECT_EQ(pinned, 3 * one_mib);
  windows.forget(buffers.data());
  EXPECT_EQ(pinned, one_mib);
}

TEST_F(MappingWindows, KeepToTheBudgetByDroppingTheLongestUnused) {
  const auto held = lease(0, 0, one_mib);
  for (std::size_t part = 0; part < 10; ++part) {
    lease(1, 0, one_mib).reset();
    lease(2, part * one_mib, one_mib).reset();
    EXPECT_LE(pinned, 4 * one_mib);
  }
  EXPECT_EQ(lease(0, 0, one_mib).get(), held.get());
  EXPECT_EQ(pins, 12U);
}

TEST_F(MappingWindows, OneAboveTheBudgetStaysUntilAnotherIsNeeded) {
  lease(0, 0, 8 * one_mib).reset();
  lease(0, 0, 8 * one_mib).reset();
  EXPECT_EQ(pins, 1U);
  lease(1, 0, one_mib).reset();
  EXPECT_EQ(pinned, one_mib);
}

TEST_F(MappingWindows, MakeRoomForEachOtherAndElseAreOrdinaryMemory) {
  most_pinned = one_mib;
  lease(0, 0, one_mib).reset();
  const auto held = lease(1, 0, one_mib);
  EXPECT_EQ(pins, 2U);
  EXPECT_NE(lease(2, 0, one_mib), nullptr);
  EXPECT_EQ(pins, 2U);
}

}  // namespace
}  // namespace gpx::detail
