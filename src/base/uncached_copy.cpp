#include "src/base/uncached_copy.hpp"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include <algorithm>
#include <bit>
#include <cstdint>

namespace gpx::base {

void copy_uncached(std::span<const std::byte> from, std::span<std::byte> to) {
  std::size_t at = 0;
#ifdef __SSE2__
  // NOLINTBEGIN(portability-simd-intrinsics)
  constexpr std::size_t line_bytes = 64;
  // The processor's own prefetches stop at the end of a page.
  constexpr std::size_t page_bytes = 4096;
  at = std::min(from.size(), (0 - std::bit_cast<std::uintptr_t>(to.data())) % line_bytes);
  std::ranges::copy(from.first(at), to.begin());
  while (at + line_bytes <= from.size()) {
    __builtin_prefetch(&from[std::min(at + page_bytes, from.size() - 1)], 0, 2);
    for (const auto end = at + line_bytes; at != end; at += sizeof(__m128i)) {
      _mm_stream_si128(reinterpret_cast<__m128i*>(&to[at]),
                       _mm_loadu_si128(reinterpret_cast<const __m128i*>(&from[at])));
    }
  }
  _mm_sfence();
  // NOLINTEND(portability-simd-intrinsics)
#endif
  std::ranges::copy(from.subspan(at), to.subspan(at).begin());
}

}  // namespace gpx::base
