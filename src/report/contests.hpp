#pragma once

#include <string>
#include <vector>

#include "src/harness/results/findings.hpp"
#include "src/report/stored_run.hpp"

namespace gpx::bench {

/// One piece of work on both sides.
struct Match {
  const Result* baseline = nullptr;
  const Result* candidate = nullptr;
  Estimate speedup{};
  std::string name{};
  /// It is a kernel of a program or a step of a sequence, whose whole counts in its place.
  bool is_part = false;
};

/// Two arms, or two files, over all the work that both ran.
struct Contest {
  SideNames names{};
  std::string place{};  ///< The devices, and if need be the file.
  /// From the largest speed-up down.
  std::vector<Match> matches{};
  Estimate mean{};  ///< Geometric, over the matches that are `counted`.
  bool is_between_files = false;

  [[nodiscard]] std::vector<Match> wholes() const;
  /// The wholes that have an interval, or all if none has.
  [[nodiscard]] std::vector<Match> counted() const;
  [[nodiscard]] std::vector<Finding> findings_for(const Match& match) const {
    return findings_on(*match.baseline, *match.candidate, match.speedup, names);
  }
};

/// How several files stand to each other.
enum class Relation {
  first_is_baseline,
  merged,  ///< They hold different work.
};

/// A sweep counts once, with each arm's best case. Files of many machines give none.
std::vector<Contest> contests_in(const std::vector<StoredRun>& runs, Relation relation);

}  // namespace gpx::bench
