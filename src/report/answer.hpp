#pragma once

#include <string>
#include <vector>

#include "src/report/contests.hpp"

namespace gpx::bench {

/// Who won a contest, in words.
struct Answer {
  std::string headline;
  std::string verdict;  ///< That of the mean; empty without an interval.
  /// What the figure is, how the verdicts divide, and the largest win and loss.
  std::vector<std::string> details;
};

Answer answer_to(const Contest& contest);

/// How many results failed, have warnings or are unverified, since the answer does not show that.
std::vector<std::string> reservations_about(const std::vector<StoredRun>& runs);

/// The findings on each later file against the first.
std::string render_findings_between(const std::vector<StoredRun>& runs, const std::string& format);

/// The answers, each match and the findings, as a table or as Markdown.
std::string render_merged(const std::vector<StoredRun>& runs, const std::string& format);

}  // namespace gpx::bench
