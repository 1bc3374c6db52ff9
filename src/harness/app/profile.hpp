#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "src/trace/format/records.hpp"

namespace gpx::bench {

/// Any number of durations, in bounded memory.
class Durations {
 public:
  void add(std::int64_t nanoseconds);

  [[nodiscard]] std::uint64_t count() const { return count_; }
  [[nodiscard]] std::uint64_t total() const { return total_; }
  /// Within 1%. It is 0 if there are none.
  [[nodiscard]] std::uint64_t median() const;

 private:
  struct Bucket {
    std::uint64_t count = 0;
    std::uint64_t total = 0;
  };

  std::map<int, Bucket> buckets_;
  std::uint64_t count_ = 0;
  std::uint64_t total_ = 0;
};

/// The launches of a kernel that `--check` gave one verdict.
struct Verdicts {
  std::uint64_t count = 0;
  // Of the first of them.
  std::int64_t time = 0;
  std::int64_t launch = 0;
  std::string text{};
};

/// A kernel's first launch in a run that saves binaries.
struct FirstLaunch {
  std::string binary{};  ///< The name of a file in the run's folder; empty if there is none.
  std::vector<std::uint64_t> group_size{};  ///< Empty if the runtime chose it.
  std::size_t local_bytes = 0;              ///< With those of its arguments.
  std::string options{};
};

struct KernelProfile {
  std::uint64_t launches = 0;
  std::uint64_t work_items = 0;
  Durations times{};  ///< Of the launches whose end was seen.
  FirstLaunch first{};
  std::map<trace::Verdict, Verdicts> verdicts{};
};

/// One run of a program, summed over its processes. Times are in ns.
struct Profile {
  std::uint64_t wall = 0;
  std::uint64_t kernel_time = 0;
  std::uint64_t transfer_time = 0;
  std::uint64_t build_time = 0;
  std::uint64_t watching_time = 0;
  std::size_t processes = 0;  ///< Those that used OpenCL.
  std::map<std::string, KernelProfile> kernels{};
  std::set<std::string> problems{};
};

/// Sets all but `wall`.
Profile read_profile(const std::filesystem::path& folder);

}  // namespace gpx::bench
