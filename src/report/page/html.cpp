#include "src/report/page/html.hpp"

#include <fmt/format.h>

#include "src/base/text.hpp"

namespace gpx::bench {
namespace {

using cli::escape_html;

/// The class that colours a verdict.
std::string_view class_of(const std::string& cell) {
  for (const std::string_view word :
       {"faster", "slower", "unclear", "failed", "missing", "unverified"}) {
    if (base::before(cell, ":") == word || cell.ends_with(fmt::format(") {}", word))) {
      return word;
    }
  }
  for (const auto* words :
       {"in doubt", "interrupted", "no results", "not comparable", "not compared"}) {
    if (base::before(cell, ":") == words) {
      return "unclear";
    }
  }
  return "plain";
}

}  // namespace

std::string element(std::string_view tag, const std::string& text, std::string_view css_class) {
  return fmt::format("<{0}{1}>{2}</{0}>\n", tag,
                     css_class.empty() ? "" : fmt::format(" class=\"{}\"", css_class),
                     escape_html(text));
}

std::string html_of(const cli::Table& table) {
  if (table.size() < 2) {
    return "";
  }
  std::string rows;
  for (const auto& row : table) {
    rows += "<tr>";
    for (const auto& cell : row) {
      rows += &row == &table.front()
                  ? fmt::format("<th>{}</th>", escape_html(cell))
                  : fmt::format("<td class=\"{}\">{}</td>", class_of(cell), escape_html(cell));
    }
    rows += "</tr>\n";
  }
  return "<div class=\"table\"><table>\n" + rows + "</table></div>\n";
}

std::string list_of(const std::vector<std::string>& items) {
  std::string html;
  for (const auto& item : items) {
    html += element("li", item);
  }
  return html.empty() ? "" : "<ul>\n" + html + "</ul>\n";
}

std::string section(const std::string& heading, const std::string& explanation,
                    const std::string& html) {
  return html.empty() ? ""
                      : element("h2", heading) +
                            (explanation.empty() ? "" : element("p", explanation)) + html;
}

std::string folded(const std::string& summary, const std::string& html, bool starts_open) {
  return html.empty() ? ""
                      : fmt::format("<details{}>{}{}</details>\n", starts_open ? " open" : "",
                                    element("summary", summary), html);
}

std::string block(std::string_view css_class, const std::string& html) {
  return html.empty() ? "" : fmt::format("<div class=\"{}\">\n{}</div>\n", css_class, html);
}

}  // namespace gpx::bench
