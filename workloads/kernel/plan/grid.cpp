#include "workloads/kernel/plan/grid.hpp"

#include <algorithm>

#include "workloads/kernel/extents.hpp"

namespace gpx::workloads::kernel {

bool is_range_name(std::string_view name) {
  return std::ranges::count(range_names, name) != 0;
}

bench::Values evaluate_ranges(const bench::Values& texts, Names& names) {
  bench::Values ranges;
  for (const std::string range : range_names) {
    if (!texts.has(range)) {
      continue;
    }
    const bool is_offset = range == "offset";
    auto extents = parse_extents(texts.text(range), "--" + range, names, is_offset);
    ranges.set(range, extents);
    extents.resize(3, is_offset ? 0 : 1);
    // A macro of the user's keeps its meaning.
    names.insert({{range, std::to_string(extents[0])},
                  {range + "_x", std::to_string(extents[0])},
                  {range + "_y", std::to_string(extents[1])},
                  {range + "_z", std::to_string(extents[2])}});
  }
  return ranges;
}

Grid grid_of(const bench::Values& ranges) {
  const auto range = [&](const char* name) {
    return ranges.has(name) ? to_range(ranges.numbers(name)) : Range{};
  };
  return {range("global"), range("local"), range("offset")};
}

}  // namespace gpx::workloads::kernel
