#include "tests/support/device_test.hpp"
#include "workloads/workloads.hpp"

namespace gpx::workloads {
namespace {

using bench::Values;
using Numbers = std::vector<std::uint64_t>;
using Texts = std::vector<std::string>;

class Workloads : public test::DeviceTest {
 protected:
  /// Every case of every variant must pass its check after a run, and only then.
  void expect_checked(const bench::Workload& workload, const Values& options,
                      std::size_t count) const {
    const auto cases = workload.cases(options, {device.info()});
    EXPECT_EQ(cases.size(), count);
    for (const auto& variant : workload.variants) {
      for (std::size_t index = 0; index < cases.size(); ++index) {
        SCOPED_TRACE(variant + ", case " + std::to_string(index));
        const auto job = workload.prepare({device, language(), variant, options, cases[index], 1});
        const auto own = device.create_queue(job->info().queue);
        job->poison(own);
        own.finish();
        job->run(own);
        own.finish();
        EXPECT_EQ(job->check(own).mismatch, "");
        job->poison(own);
        own.finish();
        EXPECT_NE(job->check(own).mismatch, "");
      }
    }
  }
};
GPX_ON_EVERY_TARGET(Workloads);

TEST_P(Workloads, ImageFill) {
  expect_checked(image_fill_workload(),
                 {{"size", Numbers{256}}, {"pixel-format", Texts{"rgba-uint8"}}}, 1);
  expect_checked(image_fill_workload(),
                 {{"size", Numbers{33, 100}},
                  {"pixel-format", Texts{"rgba-float16", "rgba-unorm8", "rgba-int32"}},
                  {"region", Numbers{1, 2, 30, 5}}},
                 6);
}

TEST_P(Workloads, NameTheFillThatRanAndWarnOfAFallback) {
  const auto run = [&](const char* variant, const Values& options) {
    const auto workload = image_fill_workload();
    const auto job = workload.prepare(
        {device, language(), variant, options, workload.cases(options, {device.info()}).at(0), 1});
    const auto own = device.create_queue(job->info().queue);
    job->poison(own);
    job->run(own);
    const auto warnings = job->check(own).warnings;
    return std::pair{job->info().details.text("fill"), warnings.size()};
  };
  Values options{{"size", Numbers{8}}, {"pixel-format", Texts{"rgba-uint8"}}};
  EXPECT_EQ(run("kernel", options), (std::pair<std::string, std::size_t>{"gpx's fill kernel", 0}));
  EXPECT_NE(run("native", options).first, "gpx's fill kernel");
  // No kernel fills a part of an emulated image's rows.
  options.set("region", Numbers{1, 1, 2, 2});
  const auto [path, warnings] = run("kernel", options);
  EXPECT_EQ(path == "gpx's fill kernel", !device.emulates_images());
  EXPECT_EQ(warnings, device.emulates_images() ? 1U : 0U);
}

TEST_P(Workloads, Dispatch) {
  expect_checked(dispatch_workload(),
                 {{"mode", Texts{"queued", "round-trip", "events", "many-arguments", "replay"}}},
                 5);
}

TEST_P(Workloads, Transfer) {
  expect_checked(transfer_workload(),
                 {{"direction", Texts{"to-device", "from-device", "on-device"}},
                  {"memory", Texts{"pageable", "pinned", "mapped", "image"}},
                  {"size", Numbers{4096}}},
                 10);
}

TEST_P(Workloads, Bandwidth) {
  expect_checked(
      bandwidth_workload(),
      {{"operation", Texts{"copy", "triad", "dot", "fill"}}, {"size", Numbers{16, 100'016}}}, 8);
}

// The medium size checks a sample of the output, and the small one all of it.
TEST_P(Workloads, Suite) {
  if (language() != Language::opencl_c) {
    GTEST_SKIP() << "the suite is in OpenCL C";
  }
  expect_checked(suite_workload(), {{"kernel", Texts{"median", "siphash"}}, {"size", "small"}}, 2);
  if (!is_simulated()) {
    expect_checked(suite_workload(), {{"kernel", Texts{"siphash"}}, {"size", "medium"}}, 1);
  }
}

TEST_P(Workloads, Sha256Crypt) {
  expect_checked(sha256crypt_workload(),
                 {{"passwords", std::uint64_t{19}},
                  {"salt", "0123456789abcdef"},
                  {"rounds", std::uint64_t{1003}}},
                 1);
}

}  // namespace
}  // namespace gpx::workloads
