// Fails each call of the runtime in turn, under the HIP layer and the OpenCL layer.
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "tests/support/device_test.hpp"
#include "tests/support/environment.hpp"
#include "tests/support/folder.hpp"
#include "tests/support/live_objects.hpp"
#include "tests/support/programs.hpp"
#include "workloads/workloads.hpp"

namespace gpx::test {
namespace {

using Numbers = std::vector<std::uint64_t>;

class FaultSweep : public DeviceTest {
 protected:
  /// hipErrorUnknown and CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, which blame no input.
  [[nodiscard]] std::string fault_at(int call) const {
    return fmt::format("*:{}:{}", call, device.info().backend == "hip" ? 999 : -14);
  }

  /// `work` gets a fresh device, and must check what it computes unless it throws.
  void sweep(const std::function<void(const Device&)>& work) const {
    work(open_device(GetParam().selector));
    const auto before = live_objects();
    ASSERT_TRUE(before);
    int errors = 0;
    // A failure of one of the last calls, which release, gives no error.
    for (int call = 1, last_error = 0; call < last_error + 30; ++call) {
      SCOPED_TRACE(call);
      try {
        const ScopedVariable fault{"GPX_TEST_FAULT", fault_at(call)};
        work(open_device(GetParam().selector));
      } catch (const Error&) {
        ++errors;
        last_error = call;
      }
      ASSERT_LE(live_objects_on_the_way_to(before), before);
    }
    EXPECT_GT(errors, 10);
  }

  void sweep(const bench::Workload& workload, const std::string& variant,
             const bench::Values& options) const {
    const auto parameters = workload.cases(options, {device.info()}).at(0);
    sweep([&](const Device& fresh) {
      const auto job = workload.prepare({fresh, language(), variant, options, parameters, 1});
      const auto own = fresh.create_queue(job->info().queue);
      job->poison(own);
      own.finish();
      job->run(own);
      own.finish();
      EXPECT_EQ(job->check(own).mismatch, "");
    });
  }
};
GPX_ON_EVERY_TARGET(FaultSweep);

TEST_P(FaultSweep, SomeOfEveryCommand) {
  const auto bundle =
      device.build(source("KERNEL void k(GLOBAL unsigned* x) { x[ID(0)] += 5; }")).bundle();
  sweep([&](const Device& fresh) {
    const auto timed = fresh.create_queue({.profiling = true, .priority = Priority::high});
    const auto add = fresh.load(bundle).kernel("k");
    const auto buffer = fresh.create_buffer(counting(64));
    const auto image = fresh.create_image({8, 8}, {Channels::r, ChannelType::uint32});
    const auto pinned = fresh.create_host_buffer(256);
    timed.replay(timed.record([&] { timed.launch(add, {.global = 64}, buffer); }));
    timed.copy(buffer, image);
    timed.fill(buffer, 0x01020304);
    std::ignore = timed.submit([&] { timed.read_async(image, pinned); }).times();
    timed.write_async(buffer, pinned);
    auto mapping = timed.map(buffer, MapAccess::read);
    EXPECT_TRUE(std::ranges::equal(mapping.as<std::uint32_t>(), counting(64, 5)));
    mapping.unmap();
  });
}

TEST_P(FaultSweep, Sha256OfAFile) {
  const Folder folder;
  sweep(workloads::sha256_workload(), "tuned",
        {{"message-size", Numbers{100}},
         {"input", bench::File{"in", folder.write("in", std::string(1000, 'x'))}}});
}

TEST_P(FaultSweep, AnImageFillByKernel) {
  sweep(workloads::image_fill_workload(), "kernel",
        {{"size", Numbers{16}}, {"pixel-format", Words{"rgba-uint8"}}});
}

TEST_P(FaultSweep, AStagedTransfer) {
  sweep(workloads::transfer_workload(), "staged",
        {{"direction", Words{"to-device"}},
         {"memory", Words{"pageable"}},
         {"size", Numbers{3 << 20}}});
}

TEST_P(FaultSweep, GpxRunGivesAVerifiedFigureOrNoneAndTheStatusToMatch) {
  std::map<int, int> statuses;
  // That reaches the timed batches, whose calls repeat. A failure in listing devices gives 77.
  constexpr int failures = 60;
  for (int call = 1; statuses[3] < failures && call < 400; ++call) {
    const auto output = run("bin/gpx-run", {"sha256", "--messages=2", "--quick", "--format=json"},
                            {"GPX_TEST_FAULT=" + fault_at(call)});
    const auto result = nlohmann::json::parse(output.output).at("results").at(0);
    const bool is_ok = result.at("status") == "ok";
    const int failure = result.at("status") == "skipped" ? 77 : 3;
    EXPECT_TRUE(exits_with(output, is_ok ? 0 : failure)) << call;
    EXPECT_EQ(result.at("verified"), is_ok) << call;
    EXPECT_EQ(result.at("metric").is_null(), !is_ok) << call;
    ++statuses[output.status.code];
  }
  EXPECT_EQ(statuses[3], failures);
}

}  // namespace
}  // namespace gpx::test
