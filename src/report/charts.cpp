#include "src/report/charts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "src/base/text.hpp"
#include "src/cli/table.hpp"
#include "src/harness/results/figures.hpp"

namespace gpx::bench {
namespace {

using cli::escape_html;

constexpr double width = 560;
constexpr std::size_t colours = 8;

/// Maps values from `low` to `high` onto pixels from `start` to `end`.
struct Axis {
  double low;
  double high;
  double start;
  double end;

  double operator()(double value) const {
    return high > low ? start + ((value - low) / (high - low) * (end - start)) : (start + end) / 2;
  }

  /// Round values, three to six of them.
  [[nodiscard]] std::vector<double> ticks() const {
    const auto rough = (high - low) / 6;
    const auto power = std::pow(10, std::floor(std::log10(rough)));
    const auto steps = {power, 2 * power, 5 * power, 10 * power};
    const auto step = *std::ranges::lower_bound(steps, std::min(rough, 10 * power));
    std::vector<double> values;
    for (int count = 0; (std::ceil(low / step) + count) * step <= high; ++count) {
      values.push_back((std::ceil(low / step) + count) * step);
    }
    return values;
  }
};

std::string line(double x1, double y1, double x2, double y2, std::string_view kind) {
  return fmt::format(R"(<line class="{}" x1="{:.1f}" y1="{:.1f}" x2="{:.1f}" y2="{:.1f}"/>)", kind,
                     x1, y1, x2, y2);
}

std::string dot(double x, double y, double radius, std::string_view kind) {
  return fmt::format(R"(<circle class="{}" cx="{:.1f}" cy="{:.1f}" r="{}"/>)", kind, x, y, radius);
}

std::string label(double x, double y, std::string_view anchor, const std::string& text) {
  return fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}">{}</text>)", x, y, anchor,
                     escape_html(text));
}

std::string figure_text(const Result& result) {
  const auto figure = estimate(result.blocks);
  return fmt::format("{} {}{}", rounded(figure.median), result.unit,
                     figure.interval ? " (" + interval_text(figure.interval) + ")" : "");
}

/// Cuts text to the width of a chart. It drops the start, usually a path; the tool tip has it all.
std::string shortened(const std::string& text) {
  constexpr std::size_t max_bytes = 80;
  return text.size() <= max_bytes
             ? text
             : "…" + text.substr(
                         std::min(text.find_first_of("/ ", text.size() - max_bytes), text.size()));
}

/// Wraps SVG marks in the colour of their series, with the result's figure as a tool tip.
std::string marks_of(const Plotted& plotted, const std::string& marks) {
  return fmt::format("<g class=\"c{}\"><title>{}</title>{}</g>\n", plotted.colour % colours,
                     escape_html(plotted.series + ": " + figure_text(*plotted.result)), marks);
}

std::string picture(double height, const std::string& description, const std::string& contents) {
  return fmt::format("<svg viewBox=\"0 0 {} {}\" role=\"img\" aria-label=\"{}\">\n{}</svg>\n",
                     width, height, escape_html(description), contents);
}

std::string unit_text(const Result& result) {
  return result.unit +
         (result.better == Better::higher ? ", higher is better" : ", lower is better");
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

std::string size_labels(const std::set<std::uint64_t>& sizes, const Axis& x, double y) {
  constexpr double label_width = 44;
  std::string labels;
  double last = -label_width;
  for (const auto size : sizes) {
    if (const auto at = x(scaled(size)); at - last >= label_width) {
      labels += label(at, y, "middle", size_text(size));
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
  const Axis x{scaled(*sizes.begin()), scaled(*sizes.rbegin()), 80, width - 28};
  const Axis y{0, top * 1.05, 230, 26};
  const auto unit = unit_text(*points.front().result);
  auto marks = label(0, 12, "start", unit) + size_labels(sizes, x, 248) +
               label((x.start + x.end) / 2, 266, "middle", parameter);
  for (const auto tick : y.ticks()) {
    marks += line(64, y(tick), width - 12, y(tick), "grid") +
             label(58, y(tick) + 4, "end", fmt::format("{:.8g}", tick));
  }
  std::string legend;
  for (const auto& [series, members] : lines) {
    std::string path;
    for (const auto& [size, point] : members) {
      const auto figure = estimate(point->result->blocks);
      const auto at = x(scaled(size));
      path += fmt::format("{:.1f},{:.1f} ", at, y(figure.median));
      marks += marks_of(*point,
                        line(at, y(span_of(figure).low), at, y(span_of(figure).high), "interval") +
                            dot(at, y(figure.median), 3, "median"));
    }
    const auto colour = members.begin()->second->colour % colours;
    marks += fmt::format("<polyline class=\"c{}\" points=\"{}\"/>\n", colour, path);
    legend += fmt::format("<li class=\"c{}\"><span>{}</span></li>", colour, escape_html(series));
  }
  return picture(272, unit + ", against " + parameter, marks) + "<ul class=\"legend\">" + legend +
         "</ul>\n";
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
  const Axis x{least * 0.99, most * 1.01, 24, width - 24};
  const auto bottom = row_height * static_cast<double>(rows.size());
  const auto unit = unit_text(*rows.front().result);
  auto marks = label(width / 2, bottom + 34, "middle", unit);
  for (const auto tick : x.ticks()) {
    marks += line(x(tick), 0, x(tick), bottom + 2, "grid") +
             label(x(tick), bottom + 16, "middle", fmt::format("{:.8g}", tick));
  }
  double y = 28;
  for (const auto& row : rows) {
    const auto [low, high] = span_of(estimate(row.result->blocks));
    auto strip = line(x(low), y, x(high), y, "interval");
    for (const auto& block : row.result->samples) {
      for (const auto sample : block) {
        strip += line(x(sample), y - 7, x(sample), y + 7, "sample");
      }
    }
    for (const auto median : row.result->blocks) {
      strip += dot(x(median), y, 3, "median");
    }
    marks += label(0, y - 14, "start", shortened(row.series + ": " + figure_text(*row.result))) +
             marks_of(row, strip);
    y += row_height;
  }
  return picture(bottom + 40, "Samples in " + unit, marks);
}

}  // namespace gpx::bench
