#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <gpx/bench/values.hpp>
#include <gpx/source.hpp>

namespace gpx::detail {

struct SourceDigest {
  std::string name{};
  std::uint64_t bytes = 0;
  std::string sha256{};
};

/// What a workload decides once, when the run starts.
struct Plan {
  /// What every job gets as its options, with the text of the sources among them.
  bench::Values options{};
  std::vector<bench::Values> cases{};
  /// More variants, which run in the workload's first language.
  std::vector<std::string> versions{};
  /// The options that have no effect unless some arm runs in a certain language.
  std::map<Language, std::string> language_options{};
  std::vector<SourceDigest> sources{};
  /// What the user should be told before the run.
  std::vector<std::string> notes{};
  /// Unless it is 0, each case is timed once, and only so many of each arm's fastest go on.
  std::size_t finalists = 0;
  /// Screening starts no case after this time.
  std::optional<std::chrono::duration<double>> screening_time{};
  /// Keeps the files that `options` names until the run ends.
  std::shared_ptr<const void> files{};
};

}  // namespace gpx::detail
