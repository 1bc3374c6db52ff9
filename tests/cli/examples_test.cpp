#include <algorithm>

#include "examples/porting/picture.hpp"
#include "tests/support/device_test.hpp"
#include "tests/support/folder.hpp"
#include "tests/support/programs.hpp"

namespace gpx::test {
namespace {

std::string blurred_on_the_host() {
  const auto card = test_card();
  constexpr auto side = (2 * radius) + 1;
  const auto at_edge = [](std::size_t shifted, std::size_t size) {
    return std::clamp(shifted, radius, size - 1 + radius) - radius;
  };
  std::string pixels;
  for (std::size_t byte = 0; byte < card.size(); ++byte) {
    std::size_t sum = 0;
    for (std::size_t tap = 0; tap < side * side; ++tap) {
      const auto x = at_edge((byte / 4 % width) + (tap % side), width);
      const auto y = at_edge((byte / 4 / width) + (tap / side), height);
      sum += card[(((y * width) + x) * 4) + (byte % 4)];
    }
    pixels += static_cast<char>(sum / (side * side));
  }
  return pixels;
}

class Examples : public ::testing::TestWithParam<Target> {
 protected:
  static base::ProcessOutput run_example(const std::string& name, const Words& arguments) {
    return run("libexec/gpx-tests/example-" + name, arguments,
               {"GPX_DEVICE=" + GetParam().selector,
                GetParam().emulates_images ? "GPX_EMULATE_IMAGES=1" : "GPX_EMULATE_IMAGES="});
  }
};
INSTANTIATE_TEST_SUITE_P(On, Examples, ::testing::ValuesIn(opencl_c_targets()), name_of);

TEST_P(Examples, TheStatesOfThePortGiveTheSamePixels) {
  const Folder folder;
  const auto expected = blurred_on_the_host();
  const bool has_native_states =
      GetParam().selector.starts_with("opencl") && !GetParam().emulates_images;
  for (const auto& state :
       has_native_states ? Words{"raw-opencl", "half-ported", "ported"} : Words{"ported"}) {
    ASSERT_TRUE(
        exits_with(run_example(state, {in_tree("libexec/gpx-tests/blur.cl"), folder / state}), 0));
    EXPECT_TRUE(folder.read(state).ends_with("ENDHDR\n" + expected)) << state;
  }
}

TEST_P(Examples, SaxpyAndTheWorkloadRun) {
  EXPECT_TRUE(mentions(run_example("saxpy", {}).output, {"= 12"}));
  const auto result = run_example("workload", {"squares", "--count", "1K", "--quick"});
  EXPECT_TRUE(exits_with(result, 0));
  EXPECT_TRUE(mentions(result.output, {"squares", "count=1024", "GB/s", "ok"}));
}

}  // namespace
}  // namespace gpx::test
