#pragma once

#include <string>
#include <vector>

#include "src/report/contests.hpp"

namespace gpx::bench {

inline constexpr const char* nothing_compared =
    "No file has a case on two arms. To compare runtimes, run them together: gpx-run --backend "
    "opencl,hip.";

/// Who won a contest, in words.
struct Answer {
  std::string headline;
  /// What the figure is, how the verdicts divide, and the largest win and loss.
  std::vector<std::string> details;
};

Answer answer_to(const Contest& contest);

/// How many results the answer leaves out or counts twice, and how many are in doubt.
std::vector<std::string> reservations_about(const std::vector<StoredRun>& runs, Relation relation);

/// The findings on each later file against the first.
std::string render_findings_between(const std::vector<StoredRun>& runs, const std::string& format);

/// The answers, each match and the findings, as a table or as Markdown.
std::string render_merged(const std::vector<StoredRun>& runs, const std::string& format);

}  // namespace gpx::bench
