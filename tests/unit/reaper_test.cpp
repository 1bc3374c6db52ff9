#include "src/runtime/lifetime/reaper.hpp"

#include "tests/support/expect_error.hpp"

namespace gpx::detail {
namespace {

TEST(Reaper, RetriesAnAllocationIfMemoryWasFreedWhileItFailed) {
  Reaper reaper;
  int tries = 0;
  const auto create = [&] {
    if (++tries == 1) {
      reaper.retire(std::make_unique<backend::Interface>(), 100);
      throw OutOfMemory{"no room"};
    }
    return tries;
  };
  EXPECT_EQ(reaper.retry_after_freeing(create), 2);
}

TEST(Reaper, DoesNotRetryAnAllocationIfNothingWasFreed) {
  Reaper reaper;
  reaper.retire(std::make_unique<backend::Interface>(), 100);
  int tries = 0;
  const auto create = [&]() -> int {
    ++tries;
    throw OutOfMemory{"no room"};
  };
  GPX_EXPECT_ERROR(out_of_memory, reaper.retry_after_freeing(create), "no room");
  EXPECT_EQ(tries, 1);
}

}  // namespace
}  // namespace gpx::detail
