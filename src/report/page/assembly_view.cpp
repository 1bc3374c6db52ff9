#include "src/report/page/assembly_view.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <functional>
#include <vector>

#include "src/base/text.hpp"
#include "src/inspect/instructions.hpp"
#include "src/report/page/html.hpp"

namespace gpx::bench {
namespace {

constexpr std::size_t max_listed_lines = 1500;

struct Listing {
  std::vector<std::string> lines;
  std::vector<std::size_t>
      opcodes;  ///< A hash for each line. All that have no instruction share one.
  std::size_t left_out = 0;
  std::string html{};

  explicit Listing(const std::string& text) : lines{base::split(text, '\n')} {
    std::erase(lines, "");
    left_out = lines.size() - std::min(lines.size(), max_listed_lines);
    lines.resize(lines.size() - left_out);
    for (const auto& line : lines) {
      opcodes.push_back(std::hash<std::string_view>{}(inspect::opcode_on(line)));
    }
  }

  void show(std::size_t line, bool is_marked) {
    const auto text = cli::escape_html(base::one_line(lines[line]));
    const bool is_instruction = !inspect::opcode_on(lines[line]).empty();
    html += fmt::format("{}{}\n", is_instruction ? "  " : "",
                        is_marked && is_instruction ? "<mark>" + text + "</mark>" : text);
  }

  [[nodiscard]] std::string column(const std::string& name) const {
    return "<div>" + element("h4", name) + "<pre>\n" + html + "</pre>" +
           (left_out != 0
                ? element("p", fmt::format("{} more lines are in the folder of --asm.", left_out))
                : "") +
           "</div>";
  }
};

/// For each pair of starting lines, the length of the longest common subsequence from there on.
std::vector<std::vector<std::uint16_t>> common_lengths(const Listing& left, const Listing& right) {
  std::vector lengths(left.lines.size() + 1, std::vector<std::uint16_t>(right.lines.size() + 1));
  for (auto row = left.lines.size(); row-- != 0;) {
    for (auto column = right.lines.size(); column-- != 0;) {
      lengths[row][column] = left.opcodes[row] == right.opcodes[column]
                                 ? static_cast<std::uint16_t>(lengths[row + 1][column + 1] + 1)
                                 : std::max(lengths[row + 1][column], lengths[row][column + 1]);
    }
  }
  return lengths;
}

}  // namespace

std::string side_by_side(const std::string& baseline, const std::string& candidate,
                         const SideNames& names) {
  Listing left{baseline};
  Listing right{candidate};
  const auto lengths = common_lengths(left, right);
  // How many more lines the left column has than the right.
  std::ptrdiff_t lead = 0;
  const auto level = [&] {
    (lead > 0 ? right : left).html.append(static_cast<std::size_t>(std::abs(lead)), '\n');
    lead = 0;
  };
  for (std::size_t row = 0, column = 0; row < left.lines.size() || column < right.lines.size();) {
    const bool has_left = row < left.lines.size();
    const bool has_right = column < right.lines.size();
    if (has_left && has_right && left.opcodes[row] == right.opcodes[column]) {
      level();
      left.show(row++, false);
      right.show(column++, false);
    } else if (!has_right || (has_left && lengths[row + 1][column] >= lengths[row][column + 1])) {
      left.show(row++, true);
      ++lead;
    } else {
      right.show(column++, true);
      --lead;
    }
  }
  level();
  return block("listings", left.column(names.baseline) + right.column(names.candidate));
}

}  // namespace gpx::bench
