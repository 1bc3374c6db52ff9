#include "workloads/common/random_bytes.hpp"

#include <algorithm>
#include <cstring>

#include "src/base/parallel.hpp"

namespace gpx::workloads {

void random_bytes(std::uint64_t seed, std::size_t offset, std::span<std::byte> into) {
  constexpr std::size_t word_size = sizeof(std::uint64_t);
  constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15;
  const auto key = scramble(seed + golden_ratio);
  base::parallel_for(into.size(), std::size_t{1} << 20, [&](std::size_t at, std::size_t end) {
    while (at < end) {
      const auto skipped = (offset + at) % word_size;
      const auto word = scramble(key + ((offset + at) / word_size * golden_ratio)) >> (8 * skipped);
      const auto count = std::min(word_size - skipped, end - at);
      if (count == word_size) {
        std::memcpy(&into[at], &word, word_size);  // Of a constant size, this is one store.
      } else {
        std::memcpy(&into[at], &word, count);
      }
      at += count;
    }
  });
}

}  // namespace gpx::workloads
