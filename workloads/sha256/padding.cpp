#include "workloads/sha256/padding.hpp"

#include <bit>
#include <span>

namespace gpx::workloads::sha256 {
namespace {

void expand_schedule(std::array<std::uint32_t, 64>& w) {
  for (std::size_t t = 16; t < w.size(); ++t) {
    const auto sigma0 = std::rotr(w[t - 15], 7) ^ std::rotr(w[t - 15], 18) ^ (w[t - 15] >> 3);
    const auto sigma1 = std::rotr(w[t - 2], 17) ^ std::rotr(w[t - 2], 19) ^ (w[t - 2] >> 10);
    w[t] = w[t - 16] + sigma0 + w[t - 7] + sigma1;
  }
}

}  // namespace

Padding padding_for(std::uint64_t length) {
  Padding padding{};
  const auto rest = length % 64;
  for (std::size_t byte = 0; byte < rest; ++byte) {
    padding.keep[byte / 4] |= 0xff00'0000U >> (8 * (byte % 4));
  }
  const auto last_data_block = std::span{padding.set};
  const auto closing_block = std::span{padding.schedule}.first<16>();
  (rest == 0 ? closing_block : last_data_block)[rest / 4] = 0x8000'0000U >> (8 * (rest % 4));

  const bool closes_apart = rest == 0 || rest >= 56;
  const auto final_block = closes_apart ? closing_block : last_data_block;
  final_block[14] = static_cast<std::uint32_t>(length >> 29);
  final_block[15] = static_cast<std::uint32_t>(length << 3);
  padding.has_closing_block = closes_apart ? 1 : 0;
  expand_schedule(padding.schedule);
  return padding;
}

}  // namespace gpx::workloads::sha256
