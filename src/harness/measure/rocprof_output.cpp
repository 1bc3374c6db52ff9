#include "src/harness/measure/rocprof_output.hpp"

#include <boost/tokenizer.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <set>
#include <vector>

#include <gpx/error.hpp>

#include "src/base/os/files.hpp"
#include "src/base/text.hpp"

namespace gpx::bench {
namespace {

struct Reading {
  std::uint64_t dispatch = 0;
  std::string kernel;
  std::string counter;
  double value = 0;
};

[[noreturn]] void refuse_output(const std::string& fault) {
  throw RuntimeError{"rocprofv3's output " + fault};
}

std::vector<std::string> fields_of(const std::string& line) {
  using Separator = boost::escaped_list_separator<char>;
  const boost::tokenizer<Separator> fields{line, Separator{"", ",", "\""}};
  return {fields.begin(), fields.end()};
}

std::vector<Reading> readings_in(std::string_view csv) {
  auto lines = base::split(base::clean_text(csv), '\n');
  std::erase(lines, "");
  const auto heading = fields_of(lines.empty() ? "" : lines.front());
  const auto column_of = [&](const std::string& name) {
    const auto found = std::ranges::find(heading, name);
    if (found == heading.end()) {
      refuse_output("has no column " + name);
    }
    return static_cast<std::size_t>(found - heading.begin());
  };
  const auto dispatch_column = column_of("Dispatch_Id");
  const auto kernel_column = column_of("Kernel_Name");
  const auto counter_column = column_of("Counter_Name");
  const auto value_column = column_of("Counter_Value");

  std::vector<Reading> readings;
  for (std::size_t line = 1; line < lines.size(); ++line) {
    const auto fields = fields_of(lines[line]);
    if (fields.size() != heading.size()) {
      refuse_output(fmt::format("has {} fields on line {}, under {} headings", fields.size(),
                                line + 1, heading.size()));
    }
    const auto dispatch = base::parse_whole_number(fields[dispatch_column]);
    const auto value = base::parse_real_number(fields[value_column]);
    if (!dispatch || !value || !std::isfinite(*value)) {
      refuse_output(fmt::format("lacks a number on line {}", line + 1));
    }
    readings.push_back({*dispatch, fields[kernel_column], fields[counter_column], *value});
  }
  return readings;
}

}  // namespace

std::map<std::string, double> sum_between_markers(std::string_view csv, std::string_view marker) {
  auto readings = readings_in(csv);
  std::set<std::uint64_t> marks;
  for (const auto& reading : readings) {
    // Some versions name a kernel by its descriptor, NAME.kd.
    if (base::before(reading.kernel, ".kd") == marker) {
      marks.insert(reading.dispatch);
    }
  }
  if (marks.size() != 2) {
    refuse_output(fmt::format("has {} of gpx's 2 launches of {}", marks.size(), marker));
  }
  std::erase_if(readings, [&](const Reading& reading) {
    return reading.dispatch <= *marks.begin() || reading.dispatch >= *marks.rbegin();
  });
  if (readings.empty()) {
    refuse_output("has no kernel for the run, and it counts nothing else");
  }

  std::map<std::string, double> sums;
  std::set<std::uint64_t> dispatches;
  std::map<std::string, std::set<std::uint64_t>> dispatches_with;
  for (const auto& reading : readings) {
    sums[reading.counter] += reading.value;
    dispatches.insert(reading.dispatch);
    dispatches_with[reading.counter].insert(reading.dispatch);
  }
  std::erase_if(sums, [&](const auto& sum) { return dispatches_with[sum.first] != dispatches; });
  return sums;
}

}  // namespace gpx::bench
