#pragma once

#include <gtest/gtest.h>

#include <cstdint>
#include <ostream>
#include <string>
#include <vector>

#include <gpx/gpx.hpp>

namespace gpx::test {

struct Target {
  std::string selector;
  Language language;
  bool emulates_images = false;
};

void PrintTo(const Target& target, std::ostream* out);  // NOLINT(readability-identifier-naming)

/// Every device, or the one that GPX_DEVICE selects, in each language that it takes.
std::vector<Target> all_targets();
/// One for each of those devices that is of this backend.
std::vector<Target> targets_of(const std::string& backend);
/// As `all_targets`, and once more with emulated images where the device has its own.
std::vector<Target> image_targets();
/// Those of `image_targets` that are in OpenCL C.
std::vector<Target> opencl_c_targets();
/// Those of `all_targets` that are in OpenCL C.
std::vector<Target> native_opencl_c_targets();
std::string name_of(const ::testing::TestParamInfo<Target>& info);

class DeviceTest : public ::testing::TestWithParam<Target> {
 protected:
  [[nodiscard]] static Language language() { return GetParam().language; }

  /// Source for either language, written with the macros of `in_either_language`.
  [[nodiscard]] static Source source(const std::string& text);
  /// The kernel `k` of such a source.
  [[nodiscard]] Kernel kernel(const std::string& text) const {
    return device.build(source(text)).kernel("k");
  }

  template <class T = std::uint32_t>
  [[nodiscard]] std::vector<T> contents(const Buffer& buffer) const {
    std::vector<T> values(buffer.size() / sizeof(T));
    queue.read(buffer, values);
    return values;
  }

  /// A simulated GPU is about a thousand times as slow as a real one, so the few tests whose point
  /// is their size take a smaller one there.
  [[nodiscard]] bool is_simulated() const;

  /// Keeps `busy` at work for some tens of milliseconds, so that a missing wait shows.
  void delay(const Queue& busy, int times = 1) const;

  Device device = shared_device();
  Queue queue = device.create_queue();

 private:
  /// Opening a GPU takes longer than most tests.
  static Device shared_device();
};

/// Defines KERNEL, GLOBAL, CONSTANT, LOCAL(T), SHARED, BARRIER, ID(axis), LOCAL_ID(axis),
/// LOCAL_SIZE(axis), GLOBAL_SIZE(axis), ATOMIC_ADD, and WITH_GRID, OFFSET_ID(axis) and DIMENSIONS.
std::string in_either_language(Language language);

/// start, start + 1, ...
std::vector<std::uint32_t> counting(std::size_t count, std::uint32_t start = 0);

}  // namespace gpx::test

#define GPX_ON_EVERY_TARGET(Suite)                                                   \
  INSTANTIATE_TEST_SUITE_P(On, Suite, ::testing::ValuesIn(gpx::test::all_targets()), \
                           gpx::test::name_of)

#define GPX_ON_EVERY_IMAGE_TARGET(Suite)                                               \
  INSTANTIATE_TEST_SUITE_P(On, Suite, ::testing::ValuesIn(gpx::test::image_targets()), \
                           gpx::test::name_of)

/// Declares a suite that needs no fixture of its own.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define GPX_DEVICE_SUITE(Suite)                  \
  class Suite : public gpx::test::DeviceTest {}; \
  GPX_ON_EVERY_TARGET(Suite)
// NOLINTEND(bugprone-macro-parentheses)
