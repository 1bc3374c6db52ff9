#include "workloads/suite/output.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "src/base/parallel.hpp"
#include "workloads/common/cases.hpp"
#include "workloads/common/elements.hpp"
#include "workloads/common/random_bytes.hpp"

namespace gpx::workloads::suite {
namespace {

constexpr std::size_t sampled_stretches = 128;

/// One stretch lies in each equal part of the output. Both ends are taken, as faults gather there.
std::vector<std::size_t> stretch_starts(std::size_t count, std::size_t length, std::uint64_t seed) {
  std::vector<std::size_t> starts(sampled_stretches);
  const auto part = count / starts.size();
  for (std::size_t index = 1; index < starts.size(); ++index) {
    starts[index] = index * part + scramble(scramble(seed) + index) % (part - length + 1);
  }
  starts.back() = count - length;
  return starts;
}

}  // namespace

void Output::poison(const Queue& queue) const {
  queue.fill(buffer, poison_word);
  if (image) {
    queue.copy(buffer, image);
  }
}

std::string Output::find_mismatch(const Queue& queue, std::uint64_t seed) const {
  if (image) {
    queue.copy(image, buffer);
  }
  const auto length = is_sampled() ? expectation.samples / sampled_stretches : count;
  const auto starts =
      is_sampled() ? stretch_starts(count, length, seed) : std::vector<std::size_t>{0};
  const auto index_of = [&](std::size_t sample) {
    return starts[sample / length] + sample % length;
  };
  std::vector<double> expected(starts.size() * length);
  base::parallel_for(expected.size(), 32, [&](std::size_t begin, std::size_t end) {
    for (auto sample = begin; sample < end; ++sample) {
      expected[sample] = reference(static_cast<int>(index_of(sample)));
    }
  });

  const auto scalar_bytes = buffer.size() / count;
  std::vector<std::byte> stretch(length * scalar_bytes);
  for (std::size_t sample = 0; sample < expected.size(); ++sample) {
    if (sample % length == 0) {
      queue.read(buffer.slice(index_of(sample) * scalar_bytes, stretch.size()), stretch);
    }
    const auto found = static_cast<double>(load(type, stretch, sample % length)) / one;
    const auto allowed = expectation.tolerance * std::max(1.0, std::abs(expected[sample]));
    if (const bool is_close = std::abs(found - expected[sample]) <= allowed; !is_close) {
      return fmt::format("value {} is {}, but should be {}{}", index_of(sample), found,
                         expected[sample],
                         allowed > 0 ? fmt::format(" to within {:.2g}", allowed) : "");
    }
  }
  return "";
}

}  // namespace gpx::workloads::suite
