#include "src/harness/app/profile.hpp"

#include <algorithm>
#include <cmath>

#include "src/base/text.hpp"

namespace gpx::bench {
namespace {

constexpr double buckets_per_doubling = 70;

void add_verdict(KernelProfile& kernel, const trace::Entry& entry) {
  auto& verdicts = kernel.verdicts[static_cast<trace::Verdict>(entry.record.lane)];
  if (verdicts.count++ == 0 || entry.record.start < verdicts.time) {
    verdicts = {verdicts.count, entry.record.start, entry.record.value, std::string{entry.text}};
  }
}

FirstLaunch first_launch_in(const trace::Entry& entry) {
  auto lines = base::split(entry.text, '\n');
  lines.resize(3);
  FirstLaunch launch{.binary = lines[0],
                     .local_bytes = static_cast<std::size_t>(entry.record.value),
                     .options = lines[2]};
  for (const auto& side : base::split(lines[1], 'x')) {
    if (const auto size = base::parse_whole_number(side)) {
      launch.group_size.push_back(*size);
    }
  }
  return launch;
}

}  // namespace

void Durations::add(std::int64_t nanoseconds) {
  // A launch that is too short for the device's clock still took some time.
  const auto duration = static_cast<std::uint64_t>(std::max<std::int64_t>(nanoseconds, 1));
  auto& bucket = buckets_[static_cast<int>(std::log2(duration) * buckets_per_doubling)];
  ++bucket.count;
  bucket.total += duration;
  ++count_;
  total_ += duration;
}

std::uint64_t Durations::median() const {
  const auto at_rank = [&](std::uint64_t rank) -> std::uint64_t {
    for (const auto& [position, bucket] : buckets_) {
      if (rank < bucket.count) {
        return bucket.total / bucket.count;
      }
      rank -= bucket.count;
    }
    return 0;
  };
  return (at_rank((count_ - 1) / 2) + at_rank(count_ / 2)) / 2;
}

Profile read_profile(const std::filesystem::path& folder) {
  Profile profile;
  profile.processes = trace::read_traces(folder, [&](const trace::Entry& entry) {
    const auto kernel = [&]() -> KernelProfile& {
      return profile.kernels[std::string{entry.subject}];
    };
    const auto value = static_cast<std::uint64_t>(entry.record.value);
    switch (entry.record.kind) {
      case trace::Kind::launch:
        ++kernel().launches;
        kernel().work_items += value;
        break;
      case trace::Kind::kernel:
        kernel().times.add(entry.record.value);
        profile.kernel_time += value;
        break;
      case trace::Kind::transfer:
        profile.transfer_time += value;
        break;
      case trace::Kind::build:
        profile.build_time += value;
        break;
      case trace::Kind::watching:
        profile.watching_time += value;
        break;
      case trace::Kind::binary:
        kernel().first = first_launch_in(entry);
        break;
      case trace::Kind::verdict:
        add_verdict(kernel(), entry);
        break;
      case trace::Kind::problem:
        profile.problems.emplace(entry.text);
        break;
      case trace::Kind::lost:
        profile.problems.emplace("the end of the run is missing, since $TMPDIR is full");
        break;
      default:
        break;
    }
  });
  return profile;
}

}  // namespace gpx::bench
