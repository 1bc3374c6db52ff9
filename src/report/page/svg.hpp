#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "src/harness/results/result.hpp"

/// The marks of a chart, which the page's style sheet colours.
namespace gpx::bench::svg {

inline constexpr double width = 560;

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
  [[nodiscard]] std::vector<double> ticks() const;
};

std::string line(double x1, double y1, double x2, double y2, std::string_view css_class);
std::string dot(double x, double y, double radius, std::string_view css_class);
std::string label(double x, double y, std::string_view anchor, const std::string& text);
/// Gives `marks` a colour, and a tool tip.
std::string group(std::string_view css_class, const std::string& tip, const std::string& marks);
std::string picture(double picture_width, double height, const std::string& description,
                    const std::string& marks);

/// The class of the series with this number.
std::string colour(std::size_t series);
/// An entry of the list `legend`, which follows a picture.
std::string legend_entry(std::size_t series, const std::string& name);

/// "727 GB/s (724 to 729)"
std::string figure_text(const Result& result);
/// "GB/s, higher is better"
std::string unit_text(const Result& result);
/// Cuts out the middle of a text that is too long. The tool tip has it all.
std::string shortened(const std::string& text, std::size_t max_bytes);

}  // namespace gpx::bench::svg
