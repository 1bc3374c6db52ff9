#include <algorithm>
#include <functional>
#include <random>

#include <gpx/testing/compare.hpp>

#include "tests/support/device_test.hpp"
#include "tests/support/expect_error.hpp"

namespace gpx::test {
namespace {

using Bytes = std::vector<std::uint8_t>;

constexpr std::size_t buffer_bytes = 4096;
/// The image holds as many bytes as a buffer.
constexpr std::size_t side = 16;

void copy_box(const Bytes& from, const Layout& source, Bytes& to, const Layout& target,
              const Range& size) {
  const auto at = [](const Layout& layout, std::size_t y, std::size_t z) {
    return layout.origin[0] + ((layout.origin[1] + y) * layout.row_pitch) +
           ((layout.origin[2] + z) * layout.slice_pitch);
  };
  for (std::size_t z = 0; z < size[2]; ++z) {
    for (std::size_t y = 0; y < size[1]; ++y) {
      std::copy_n(&from.at(at(source, y, z)), size[0], &to.at(at(target, y, z)));
    }
  }
}

/// Gives each random command to the device and to a model in host memory.
class Sequences : public DeviceTest {
 protected:
  struct Pair {
    Buffer buffer;
    Bytes model;
  };

  std::size_t below(std::size_t limit) { return random() % limit; }
  Bytes random_bytes(std::size_t count) {
    return testing::random_values<std::uint8_t>(count, random());
  }
  Range random_size() { return {below(7) + 1, below(7) + 1, below(7) + 1}; }
  Range random_origin() { return {below(10), below(10), below(10)}; }
  Layout random_layout(const Range& size) {
    const auto row = size[0] + below(9);
    return {{below(20), below(4), below(4)}, row, row * (size[1] + below(4))};
  }
  static Layout in_image(const Range& origin) { return {origin, side, side * side}; }
  static Layout without_gaps(std::size_t offset, const Range& size) {
    return {offset, size[0], size[0] * size[1]};
  }

  /// The commands that do not block, and so can be recorded.
  void queue_one(Pair& one, Pair& other) {
    const auto offset = below(buffer_bytes / 2);
    const auto bytes = below(buffer_bytes / 2);
    const auto size = random_size();
    const auto origin = random_origin();
    const auto value = static_cast<std::uint8_t>(random());
    const auto choice = below(7);
    if (choice == 0) {
      const auto from = below(buffer_bytes / 2);
      queue.copy(other.buffer.slice(from, bytes), one.buffer.slice(offset));
      std::copy_n(&other.model[from], bytes, &one.model[offset]);
    } else if (choice == 1) {
      const std::array<std::uint8_t, 8> pattern{value, 1, 2, 3, 4, 5, 6, value};
      queue.fill(one.buffer.slice(offset / 8 * 8, bytes / 8 * 8), pattern);
      for (std::size_t at = 0; at < bytes / 8; ++at) {
        std::ranges::copy(pattern, &one.model[((offset / 8) + at) * 8]);
      }
    } else if (choice == 2) {
      queue.launch(mix, {.global = bytes, .local = 1, .offset = offset}, one.buffer, other.buffer,
                   value);
      for (auto at = offset; at < offset + bytes; ++at) {
        one.model[at] = static_cast<std::uint8_t>((one.model[at] * 3) + other.model[at] + value);
      }
    } else if (choice == 3) {
      const Rect rect{size, random_layout(size), random_layout(size)};
      queue.copy(other.buffer, one.buffer, rect);
      copy_box(other.model, rect.from, one.model, rect.to, size);
    } else if (choice == 4) {
      queue.copy(one.buffer.slice(offset), image, {origin, size});
      copy_box(one.model, without_gaps(offset, size), pixels, in_image(origin), size);
    } else if (choice == 5) {
      queue.copy(image, one.buffer.slice(offset), {origin, size});
      copy_box(pixels, in_image(origin), one.model, without_gaps(offset, size), size);
    } else {
      queue.fill(image, uint4{value}, {origin, size});
      copy_box(Bytes(buffer_bytes, value), without_gaps(0, size), pixels, in_image(origin), size);
    }
  }

  void block_on_one(Pair& one) {
    const auto size = random_size();
    const Rect rect{size, random_layout(size), random_layout(size)};
    auto host = random_bytes(buffer_bytes);
    const auto choice = below(5);
    if (choice == 0) {
      queue.write(one.buffer, host, rect);
      copy_box(host, rect.from, one.model, rect.to, size);
    } else if (choice == 1) {
      auto expected = host;
      queue.read(one.buffer, host, rect);
      copy_box(one.model, rect.from, expected, rect.to, size);
      ASSERT_EQ(testing::compare_exact(host, expected).message, "");
    } else if (choice == 2) {
      const auto origin = random_origin();
      queue.write(image, host, {origin, size}, rect.from);
      copy_box(host, rect.from, pixels, in_image(origin), size);
    } else if (choice == 3) {
      const auto offset = below(buffer_bytes);
      const auto mapping = queue.map(one.buffer.slice(offset));
      ASSERT_EQ(mapping.as<std::uint8_t>()[0]++, one.model[offset]++);
    } else {
      one = {device.create_buffer(host), host};
    }
  }

  void step() {
    std::ranges::shuffle(pairs, random);
    const auto choice = below(10);
    if (choice == 0) {
      queue.replay(queue.record([&] {
        queue_one(pairs[0], pairs[1]);
        queue_one(pairs[1], pairs[2]);
      }));
    } else if (choice == 1) {
      // The old queue is released while it still has work.
      const auto next = device.create_queue();
      next.marker({queue.marker()});
      queue = next;
    } else if (choice == 2) {
      block_on_one(pairs[0]);
    } else {
      queue_one(pairs[0], pairs[1]);
    }
  }

  std::mt19937 random;
  std::array<Pair, 3> pairs;
  Bytes pixels;
  Image image;
  Kernel mix = kernel(R"(
    KERNEL void k(GLOBAL unsigned char* x, GLOBAL unsigned char* y, unsigned char z WITH_GRID) {
      x[OFFSET_ID(0)] = x[OFFSET_ID(0)] * 3 + y[OFFSET_ID(0)] + z;
    })");
};
GPX_ON_EVERY_IMAGE_TARGET(Sequences);

TEST_P(Sequences, RandomCommandsAgreeWithAHostModel) {
  for (unsigned seed = 1; seed <= 8; ++seed) {
    SCOPED_TRACE(seed);
    random.seed(seed);
    for (auto& [buffer, model] : pairs) {
      model = random_bytes(buffer_bytes);
      buffer = device.create_buffer(model);
    }
    pixels = random_bytes(buffer_bytes);
    image = device.create_image({side, side, side}, {Channels::r, ChannelType::uint8}, pixels);
    for (int count = 0; count < 200; ++count) {
      ASSERT_NO_FATAL_FAILURE(step());
    }
    for (const auto& [buffer, model] : pairs) {
      ASSERT_EQ(testing::compare_exact(contents<std::uint8_t>(buffer), model).message, "");
    }
    Bytes actual(buffer_bytes);
    queue.read(image, actual);
    ASSERT_EQ(testing::compare_exact(actual, pixels).message, "");
  }
}

}  // namespace
}  // namespace gpx::test
