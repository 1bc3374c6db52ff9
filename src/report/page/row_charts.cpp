#include "src/report/page/row_charts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "src/harness/results/figures.hpp"
#include "src/report/page/html.hpp"
#include "src/report/page/svg.hpp"

namespace gpx::bench {
namespace {

constexpr double wide_chart = 940;
constexpr std::size_t max_name_bytes = 44;

/// The room for the longest name, in the fixed-width font of names.
double names_width(const auto& rows) {
  constexpr double letter_width = 7.3;
  std::size_t longest = 0;
  for (const auto& row : rows) {
    longest = std::max(longest, std::min(row.name.size(), max_name_bytes));
  }
  return 16 + (letter_width * static_cast<double>(longest));
}

std::string row_name(const std::string& name, double end, double y) {
  return svg::group("name", name,
                    svg::label(end - 10, y + 4, "end", svg::shortened(name, max_name_bytes)));
}

/// Round ratios on both sides of 1, far enough apart for their labels.
std::vector<double> ratio_ticks(const svg::Axis& x) {
  constexpr double label_width = 46;
  std::vector<double> ticks{1};
  for (const double ratio : {10., 0.1, 2.,  0.5, 5.,  0.2, 100., 0.01, 1000., 0.001,
                             1.5, 3.,  0.7, 0.3, 1.2, 0.8, 1.1,  0.9,  1.05,  0.95}) {
    const auto at = x(std::log(ratio));
    if (at >= x.start && at <= x.end && std::ranges::all_of(ticks, [&](double tick) {
          return std::abs(x(std::log(tick)) - at) >= label_width;
        })) {
      ticks.push_back(ratio);
    }
  }
  return ticks;
}

/// Leaves out the middle, for which a row with no results then stands.
std::vector<Match> extreme_rows(std::vector<Match> matches) {
  constexpr std::ptrdiff_t rows_at_each_end = 18;
  if (const auto surplus = std::ssize(matches) - (2 * rows_at_each_end); surplus > 1) {
    const auto gap =
        matches.erase(matches.begin() + rows_at_each_end, matches.end() - rows_at_each_end);
    matches.insert(gap, {.speedup = {1}, .name = fmt::format("{} more", surplus)});
  }
  return matches;
}

}  // namespace

std::string speedup_chart(const std::vector<Match>& matches, const SideNames& names) {
  constexpr double row_height = 21;
  constexpr double top = 26;
  const auto rows = extreme_rows(matches);
  Interval range{1 / 1.1, 1.1};
  for (const auto& row : rows) {
    range = {std::min(range.low, span_of(row.speedup).low),
             std::max(range.high, span_of(row.speedup).high)};
  }
  const auto margin = 0.03 * std::log(range.high / range.low);
  const auto left = names_width(rows);
  const svg::Axis x{std::log(range.low) - margin, std::log(range.high) + margin, left + 12,
                    wide_chart - 76};
  const auto bottom = top + (row_height * static_cast<double>(rows.size()));
  auto marks =
      svg::label(x.start, 13, "start", "← " + svg::shortened(names.baseline, 28) + " is faster") +
      svg::label(x.end, 13, "end", svg::shortened(names.candidate, 28) + " is faster →");
  for (const auto tick : ratio_ticks(x)) {
    const auto at = x(std::log(tick));
    marks += svg::line(at, top - 4, at, bottom + 2, tick == 1 ? "zero" : "grid") +
             svg::label(at, bottom + 16, "middle", fmt::format("{}x", tick));
  }
  auto y = top + (row_height / 2);
  for (const auto& row : rows) {
    marks += row_name(row.name, left, y);
    if (row.candidate != nullptr) {
      const auto [low, high] = span_of(row.speedup);
      const auto at = x(std::log(row.speedup.median));
      marks += svg::group(
          row.speedup.interval ? verdict_of(*row.speedup.interval) : "same",
          row.name + ": " + speedup_text(row.speedup),
          svg::line(x(0), y, at, y, "stem") +
              svg::line(x(std::log(low)), y, x(std::log(high)), y, "interval") +
              svg::dot(at, y, 4, "median") +
              svg::label(wide_chart - 4, y + 4, "end", fmt::format("{:.2f}x", row.speedup.median)));
    }
    y += row_height;
  }
  return block("wide",
               svg::picture(wide_chart, bottom + 22,
                            "Speed-ups of " + names.candidate + " over " + names.baseline, marks));
}

std::string bar_chart(const std::vector<BarRow>& rows, const std::vector<std::string>& arms) {
  constexpr double bar_height = 12;
  constexpr double row_gap = 8;
  double most = 0;
  std::string unit;
  for (const auto& row : rows) {
    for (const auto* result : row.results) {
      most = result != nullptr ? std::max(most, span_of(estimate(result->blocks)).high) : most;
      unit = result != nullptr ? svg::unit_text(*result) : unit;
    }
  }
  const auto left = names_width(rows);
  const svg::Axis x{0, most, left, wide_chart - 76};
  const auto row_height = row_gap + (bar_height * static_cast<double>(arms.size()));
  const auto bottom = row_height * static_cast<double>(rows.size());
  auto marks = svg::label((x.start + x.end) / 2, bottom + 34, "middle", unit);
  for (const auto tick : x.ticks()) {
    marks += svg::line(x(tick), 0, x(tick), bottom + 2, "grid") +
             svg::label(x(tick), bottom + 16, "middle", fmt::format("{:.8g}", tick));
  }
  double top = 0;
  for (const auto& [name, results] : rows) {
    marks += row_name(name, left, top + (row_height / 2));
    for (std::size_t arm = 0; arm < results.size(); ++arm) {
      if (results[arm] == nullptr) {
        continue;
      }
      const auto figure = estimate(results[arm]->blocks);
      const auto [low, high] = span_of(figure);
      const auto y = top + ((row_gap + bar_height) / 2) + (bar_height * static_cast<double>(arm));
      marks += svg::group(svg::colour(arm) + " value",
                          arms[arm] + ": " + svg::figure_text(*results[arm]),
                          svg::line(x(0), y, x(figure.median), y, "bar") +
                              svg::line(x(low), y, x(high), y, "whisker") +
                              svg::label(x(high) + 6, y + 4, "start", rounded(figure.median)));
    }
    top += row_height;
  }
  std::string legend;
  for (std::size_t arm = 0; arm < arms.size(); ++arm) {
    legend += svg::legend_entry(arm, arms[arm]);
  }
  return "<ul class=\"legend\">" + legend + "</ul>\n" +
         block("wide", svg::picture(wide_chart, bottom + 40, unit, marks));
}

}  // namespace gpx::bench
