#pragma once

#include <string>
#include <vector>

#include "src/harness/results/result.hpp"

/// Figures as inline SVG, which the page's style sheet colours.
namespace gpx::bench {

/// A result that ran, under the name of its file and arm.
struct Plotted {
  const Result* result = nullptr;
  std::string series{};
  std::size_t colour = 0;
};

/// Medians with their intervals against a parameter that every result has as a number.
std::string size_chart(const std::vector<Plotted>& points, const std::string& parameter);

/// A row for each result: its samples, its blocks' medians, and its interval.
std::string distribution_chart(const std::vector<Plotted>& rows);

}  // namespace gpx::bench
