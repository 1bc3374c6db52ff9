#include "src/report/page/charts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "src/base/text.hpp"
#include "src/report/page/svg.hpp"

namespace gpx::bench {
namespace {

/// Wraps marks in the colour of their series, with the result's figure as a tool tip.
std::string marks_of(const Plotted& plotted, const std::string& marks) {
  return svg::group(svg::colour(plotted.colour),
                    plotted.series + ": " + svg::figure_text(*plotted.result), marks);
}

std::string size_text(std::uint64_t size) {
  constexpr std::uint64_t min_with_suffix = 4096;
  const auto text = base::format_bytes(size);
  return size < min_with_suffix || size % 1024 != 0 ? std::to_string(size)
                                                    : text.substr(0, text.size() - 1);
}

/// A size's position on a logarithmic axis, which has room for a size of 0.
double scaled(std::uint64_t size) {
  return std::log2(std::max(static_cast<double>(size), 0.5));
}

std::string size_labels(const std::set<std::uint64_t>& sizes, const svg::Axis& x, double y) {
  constexpr double label_width = 44;
  std::string labels;
  double last = -label_width;
  for (const auto size : sizes) {
    if (const auto at = x(scaled(size)); at - last >= label_width) {
      labels += svg::label(at, y, "middle", size_text(size));
      last = at;
    }
  }
  return labels;
}

}  // namespace

std::string size_chart(const std::vector<Plotted>& points, const std::string& parameter) {
  std::map<std::string, std::multimap<std::uint64_t, const Plotted*>> lines;
  std::set<std::uint64_t> sizes;
  double top = 0;
  for (const auto& point : points) {
    const auto size = point.result->parameters.number(parameter);
    lines[point.series].emplace(size, &point);
    sizes.insert(size);
    top = std::max(top, span_of(estimate(point.result->blocks)).high);
  }
  const svg::Axis x{scaled(*sizes.begin()), scaled(*sizes.rbegin()), 80, svg::width - 28};
  const svg::Axis y{0, top * 1.05, 230, 26};
  const auto unit = svg::unit_text(*points.front().result);
  auto marks = svg::label(0, 12, "start", unit) + size_labels(sizes, x, 248) +
               svg::label((x.start + x.end) / 2, 266, "middle", parameter);
  for (const auto tick : y.ticks()) {
    marks += svg::line(64, y(tick), svg::width - 12, y(tick), "grid") +
             svg::label(58, y(tick) + 4, "end", fmt::format("{:.8g}", tick));
  }
  std::string legend;
  for (const auto& [series, members] : lines) {
    std::string path;
    for (const auto& [size, point] : members) {
      const auto figure = estimate(point->result->blocks);
      const auto at = x(scaled(size));
      path += fmt::format("{:.1f},{:.1f} ", at, y(figure.median));
      marks += marks_of(
          *point, svg::line(at, y(span_of(figure).low), at, y(span_of(figure).high), "interval") +
                      svg::dot(at, y(figure.median), 3, "median"));
    }
    const auto colour = members.begin()->second->colour;
    marks += fmt::format("<polyline class=\"{}\" points=\"{}\"/>\n", svg::colour(colour), path);
    legend += svg::legend_entry(colour, series);
  }
  return svg::picture(svg::width, 272, unit + ", against " + parameter, marks) +
         "<ul class=\"legend\">" + legend + "</ul>\n";
}

std::string distribution_chart(const std::vector<Plotted>& rows) {
  constexpr double row_height = 42;
  std::vector<double> values;
  for (const auto& row : rows) {
    values.insert(values.end(), row.result->blocks.begin(), row.result->blocks.end());
    for (const auto& block : row.result->samples) {
      values.insert(values.end(), block.begin(), block.end());
    }
  }
  const auto [least, most] = std::ranges::minmax(values);
  const svg::Axis x{least * 0.99, most * 1.01, 24, svg::width - 24};
  const auto bottom = row_height * static_cast<double>(rows.size());
  const auto unit = svg::unit_text(*rows.front().result);
  auto marks = svg::label(svg::width / 2, bottom + 34, "middle", unit);
  for (const auto tick : x.ticks()) {
    marks += svg::line(x(tick), 0, x(tick), bottom + 2, "grid") +
             svg::label(x(tick), bottom + 16, "middle", fmt::format("{:.8g}", tick));
  }
  double y = 28;
  for (const auto& row : rows) {
    const auto [low, high] = span_of(estimate(row.result->blocks));
    auto strip = svg::line(x(low), y, x(high), y, "interval");
    for (const auto& block : row.result->samples) {
      for (const auto sample : block) {
        strip += svg::line(x(sample), y - 7, x(sample), y + 7, "sample");
      }
    }
    for (const auto median : row.result->blocks) {
      strip += svg::dot(x(median), y, 3, "median");
    }
    marks += svg::label(0, y - 14, "start",
                        svg::shortened(row.series + ": " + svg::figure_text(*row.result), 80)) +
             marks_of(row, strip);
    y += row_height;
  }
  return svg::picture(svg::width, bottom + 40, "Samples in " + unit, marks);
}

}  // namespace gpx::bench
