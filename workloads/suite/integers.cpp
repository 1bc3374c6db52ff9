// The suite's kernels that work on integers, whose results must be exact.

#include <algorithm>
#include <array>
#include <bit>

#include "kernels/cl/suite/crc32.hpp"
#include "kernels/cl/suite/histogram.hpp"
#include "kernels/cl/suite/scan.hpp"
#include "kernels/cl/suite/siphash.hpp"
#include "kernels/cl/suite/sort.hpp"
#include "workloads/suite/trial.hpp"

namespace gpx::workloads::suite {
namespace {

void scan(Trial& trial) {
  trial.build(kernels::cl_suite_scan);
  constexpr int group = 256;
  const int count = trial.by_size(1 << 11, 1 << 20, 1 << 25);
  const auto in = trial.random<std::uint32_t>(count, 0, 1000);
  const auto out = trial.output<std::uint32_t>(count, {.samples = 4096}, [=](int i) {
    double sum = 0;
    for (int k = i - i % (4 * group); k <= i; ++k) {
      sum += in[k];
    }
    return sum;
  });
  trial.launch({count / 4, group}, in.buffer, out, local(group * sizeof(std::uint32_t)));
}

void sort(Trial& trial) {
  trial.build(kernels::cl_suite_sort);
  constexpr int per_group = 512;
  const int count = trial.by_size(1 << 10, 1 << 17, 1 << 24);
  const auto in = trial.random<std::uint32_t>(count, 0, 0x1p32);
  const auto out = trial.output<std::uint32_t>(count, {.samples = 2048}, [=](int i) {
    std::vector<std::uint32_t> keys(per_group);
    std::ranges::generate(keys, [&, at = i - i % per_group]() mutable { return in[at++]; });
    const auto place = keys.begin() + i % per_group;
    std::ranges::nth_element(keys, place);
    return *place;
  });
  trial.launch({count / 2, per_group / 2}, in.buffer, out);
}

void histogram(Trial& trial) {
  trial.build(kernels::cl_suite_histogram);
  constexpr int bins = 256;
  const int per_group = trial.by_size(4096, 16'384, 16'384);
  const int groups = trial.by_size(2, 128, 16'384);
  const auto data = trial.random<std::uint8_t>(groups * per_group, 0, bins);
  const auto counts = trial.output<std::uint32_t>(groups * bins, {.samples = 512}, [=](int i) {
    int count = 0;
    for (int k = 0; k < per_group; ++k) {
      count += data[i / bins * per_group + k] == i % bins ? 1 : 0;
    }
    return count;
  });
  trial.launch({groups * 128, 128}, data.buffer, counts, per_group / 4);
}

void sip_rounds(std::array<std::uint64_t, 4>& v, int rounds) {
  const auto mix = [](std::uint64_t& sum, std::uint64_t& rotated, int bits) {
    sum += rotated;
    rotated = std::rotl(rotated, bits) ^ sum;
  };
  for (int round = 0; round < rounds; ++round) {
    mix(v[0], v[1], 13);
    v[0] = std::rotl(v[0], 32);
    mix(v[2], v[3], 16);
    mix(v[0], v[3], 21);
    mix(v[2], v[1], 17);
    v[2] = std::rotl(v[2], 32);
  }
}

void siphash(Trial& trial) {
  trial.build(kernels::cl_suite_siphash);
  constexpr int words = 4;
  constexpr Vector<std::uint64_t, 2> key{0x0706'0504'0302'0100, 0x0f0e'0d0c'0b0a'0908};
  const int count = trial.by_size(256, 1 << 17, 1 << 23);
  // In halves, since a double cannot hold every 64-bit value.
  const auto halves = trial.random<std::uint32_t>(2 * words * count, 0, 0x1p32);
  const auto hashes = trial.output<std::uint32_t>(2 * count, {}, [=](int i) {
    std::array<std::uint64_t, 4> v{key[0] ^ 0x736f6d6570736575, key[1] ^ 0x646f72616e646f6d,
                                   key[0] ^ 0x6c7967656e657261, key[1] ^ 0x7465646279746573};
    for (int w = 0; w <= words; ++w) {
      const int at = 2 * (i / 2 * words + w);
      const auto word = w < words ? std::uint64_t{halves[at + 1]} << 32 | halves[at]
                                  : sizeof(std::uint64_t) * words << 56;
      v[3] ^= word;
      sip_rounds(v, 2);
      v[0] ^= word;
    }
    v[2] ^= 0xff;
    sip_rounds(v, 4);
    return static_cast<std::uint32_t>((v[0] ^ v[1] ^ v[2] ^ v[3]) >> (i % 2 * 32));
  });
  trial.launch({count, 256}, halves.buffer, hashes, words, key);
}

void crc32(Trial& trial) {
  trial.build(kernels::cl_suite_crc32);
  constexpr int length = 60;
  const int count = trial.by_size(128, 1 << 14, 1 << 20);
  const auto records = trial.random<std::uint8_t>(count * length, 0, 256);
  const auto checksums = trial.output<std::uint32_t>(count, {.samples = 4096}, [=](int i) {
    std::uint32_t crc = 0xffff'ffff;
    for (int k = 0; k < length; ++k) {
      crc ^= records[i * length + k];
      for (int bit = 0; bit < 8; ++bit) {
        crc = (crc >> 1) ^ (crc % 2 * 0xedb8'8320);
      }
    }
    return ~crc;
  });
  trial.launch({count, 64}, records.buffer, checksums, std::uint32_t{length});
}

}  // namespace

std::vector<Recipe> integer_recipes() {
  return {{"scan", scan},
          {"sort", sort},
          {"histogram", histogram},
          {"siphash", siphash},
          {"crc32", crc32}};
}

}  // namespace gpx::workloads::suite
