#include "src/report/page/svg.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "src/cli/table.hpp"
#include "src/harness/results/figures.hpp"

namespace gpx::bench::svg {

using cli::escape_html;

std::vector<double> Axis::ticks() const {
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

std::string line(double x1, double y1, double x2, double y2, std::string_view css_class) {
  return fmt::format(R"(<line class="{}" x1="{:.1f}" y1="{:.1f}" x2="{:.1f}" y2="{:.1f}"/>)",
                     css_class, x1, y1, x2, y2);
}

std::string dot(double x, double y, double radius, std::string_view css_class) {
  return fmt::format(R"(<circle class="{}" cx="{:.1f}" cy="{:.1f}" r="{}"/>)", css_class, x, y,
                     radius);
}

std::string label(double x, double y, std::string_view anchor, const std::string& text) {
  return fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}">{}</text>)", x, y, anchor,
                     escape_html(text));
}

std::string group(std::string_view css_class, const std::string& tip, const std::string& marks) {
  return fmt::format("<g class=\"{}\"><title>{}</title>{}</g>\n", css_class, escape_html(tip),
                     marks);
}

std::string picture(double picture_width, double height, const std::string& description,
                    const std::string& marks) {
  return fmt::format("<svg viewBox=\"0 0 {} {}\" role=\"img\" aria-label=\"{}\">\n{}</svg>\n",
                     picture_width, height, escape_html(description), marks);
}

std::string colour(std::size_t series) {
  constexpr std::size_t colours = 8;
  return fmt::format("c{}", series % colours);
}

std::string legend_entry(std::size_t series, const std::string& name) {
  return fmt::format("<li class=\"{}\"><span>{}</span></li>", colour(series), escape_html(name));
}

std::string figure_text(const Result& result) {
  const auto figure = estimate(result.blocks);
  return fmt::format("{} {}{}", rounded(figure.median), result.unit,
                     figure.interval ? " (" + interval_text(figure.interval) + ")" : "");
}

std::string unit_text(const Result& result) {
  return result.unit +
         (result.better == Better::higher ? ", higher is better" : ", lower is better");
}

std::string shortened(const std::string& text, std::size_t max_bytes) {
  if (text.size() <= max_bytes) {
    return text;
  }
  const auto start_of_character = [&](std::size_t at) {
    while (at != 0 && (static_cast<unsigned char>(text[at]) & 0xc0U) == 0x80U) {
      --at;
    }
    return at;
  };
  return text.substr(0, start_of_character(max_bytes / 3)) + "…" +
         text.substr(start_of_character(text.size() - (max_bytes * 2 / 3) + 1));
}

}  // namespace gpx::bench::svg
