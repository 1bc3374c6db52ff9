#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <cstdlib>
#include <filesystem>
#include <future>
#include <thread>
#include <tuple>

#include "src/base/text.hpp"
#include "tests/support/device_test.hpp"
#include "tests/support/programs.hpp"

namespace gpx::test {
namespace {

class Callbacks : public DeviceTest {
 protected:
  static constexpr int child_status = 42;

  /// Returns once the callbacks of all that is queued have run.
  void wait_for_callbacks() const {
    const auto called = std::make_shared<std::promise<void>>();
    queue.marker().on_complete([called](const std::exception_ptr&) { called->set_value(); });
    called->get_future().get();
  }

  /// Runs the current test again in a new process, where it calls `ending`. That must exit with
  /// `child_status`.
  static void expect_clean_exit(const std::function<void()>& ending) {
    if (base::environment_variable("GPX_TEST_IS_CHILD")) {
      alarm(60);
      ending();
    }
    const auto& test = *::testing::UnitTest::GetInstance()->current_test_info();
    const auto filter = std::string{"--gtest_filter="} + test.test_suite_name() + "." + test.name();
    EXPECT_TRUE(exits_with(
        run_command({std::filesystem::read_symlink("/proc/self/exe"), filter},
                    {"GPX_TEST_IS_CHILD=1", "GTEST_TOTAL_SHARDS=1", "GTEST_SHARD_INDEX=0"}),
        child_status));
  }
};
INSTANTIATE_TEST_SUITE_P(On, Callbacks, ::testing::ValuesIn(native_opencl_c_targets()), name_of);

TEST_P(Callbacks, RunOnceOnAnotherThreadAfterTheWorkAndKeepTheEvent) {
  const auto buffer = device.create_buffer(counting(1, 7));
  const auto result = device.create_host_buffer(4);
  result.as<int>()[0] = 0;
  std::vector<int> seen;
  const auto note = [&, caller = std::this_thread::get_id()](const std::exception_ptr& error) {
    EXPECT_EQ(error, nullptr);
    EXPECT_NE(std::this_thread::get_id(), caller);
    seen.push_back(result.as<int>()[0]);
  };
  delay(queue);
  queue.submit([&] { queue.read_async(buffer, result); }).on_complete(note);
  const auto ended = queue.marker();
  ended.wait();
  ended.on_complete(note);
  wait_for_callbacks();
  EXPECT_EQ(seen, (std::vector{7, 7}));
  GPX_EXPECT_REFUSED(ended.on_complete({}), "callback is empty");
}

TEST_P(Callbacks, MayQueueWaitAndAddCallbacks) {
  const auto buffer = device.create_buffer(4);
  const auto read = std::make_shared<std::promise<std::uint32_t>>();
  queue.marker().on_complete([=, this](const std::exception_ptr&) {
    queue.submit([&] { queue.fill(buffer, 5U); }).on_complete([=, this](const std::exception_ptr&) {
      read->set_value(contents(buffer).at(0));
    });
  });
  EXPECT_EQ(read->get_future().get(), 5U);
  wait_for_callbacks();
}

TEST_P(Callbacks, OfShortWorkDoNotWaitForLongWork) {
  const auto busy = std::exchange(queue, device.create_queue());
  const auto quick = queue.marker();
  quick.wait();
  const auto overtakes = [&](int delays) {
    const auto slow = busy.submit([&] { delay(busy, delays); });
    const auto overtook = std::make_shared<std::promise<bool>>();
    slow.on_complete([](const std::exception_ptr&) {});
    quick.on_complete([=](const std::exception_ptr&) { overtook->set_value(!slow.is_complete()); });
    const bool has_overtaken = overtook->get_future().get();
    slow.wait();
    return has_overtaken;
  };
  // On a busy machine, the work may end before the callbacks' thread gets a core.
  EXPECT_TRUE(overtakes(5) || overtakes(25) || overtakes(125));
}

TEST_P(Callbacks, AreRefusedInAForkedChild) {
  const auto ended = queue.marker();
  wait_for_callbacks();
  const auto child = fork();
  if (child == 0) {
    const auto add = [&] { ended.on_complete([](const std::exception_ptr&) {}); };
    _exit(throws(ErrorCategory::unsupported, add, {"fork"}) ? 0 : 1);
  }
  int status = -1;
  waitpid(child, &status, 0);
  EXPECT_EQ(status, 0);
}

TEST_P(Callbacks, MayExit) {
  expect_clean_exit([&] {
    if (device.info().architecture.starts_with("gfx")) {
      // From ROCm 6.3, HIP's exit handler crashes on a thread other than main that has used it, so
      // leave before that one. Opening a device puts gpx's handler ahead of this.
      std::ignore = std::atexit([] { _exit(child_status); });
      std::ignore = open_device(GetParam().selector);
    }
    const auto ended = queue.marker();
    ended.on_complete([](const std::exception_ptr&) { std::exit(child_status); });
    pause();
  });
}

TEST_P(Callbacks, ThatNeverReturnDoNotHoldUpExit) {
  expect_clean_exit([&] {
    std::atomic<bool> has_begun{false};
    queue.marker().on_complete([&](const std::exception_ptr&) {
      has_begun = true;
      pause();
    });
    while (!has_begun) {
      std::this_thread::yield();
    }
    std::exit(child_status);
  });
}

TEST_P(Callbacks, ThatKeepComingEndAtExit) {
  expect_clean_exit([&] {
    std::atomic<int> calls{0};
    std::function<void(std::exception_ptr)> again = [&](const std::exception_ptr&) {
      queue.marker().on_complete(again);
      ++calls;
    };
    again(nullptr);
    while (calls < 20) {
      std::this_thread::yield();
    }
    std::exit(child_status);
  });
}

}  // namespace
}  // namespace gpx::test
