#include "workloads/kernel/plan/space.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "src/base/text.hpp"
#include "workloads/common/random_bytes.hpp"
#include "workloads/kernel/extents.hpp"
#include "workloads/kernel/plan/grid.hpp"
#include "workloads/kernel/plan/version.hpp"

namespace gpx::workloads::kernel {
namespace {

/// So many combinations take some seconds to test against `--where`.
constexpr std::uint64_t max_combinations = 2'000'000;

/// A case must be the same wherever its files lie.
std::string without_folders(std::vector<std::string> arguments) {
  for (auto& argument : arguments) {
    if (const auto mark = argument.find('@'); mark != std::string::npos) {
      argument = argument.substr(0, mark + 1) +
                 std::filesystem::path{argument.substr(mark + 1)}.filename().string();
    }
  }
  return base::join(arguments, " ");
}

/// The index of a value on each axis.
using Point = std::vector<std::size_t>;

class Explorer {
 public:
  explicit Explorer(const bench::Values& options)
      : options_{&options},
        axes_{axes_of(options)},
        names_{compiler_options(options, versions_of(options).front()).names()} {}

  /// Saturates, since only a sample of a larger space is ever taken.
  [[nodiscard]] std::uint64_t combinations() const {
    std::uint64_t count = 1;
    for (const auto& axis : axes_) {
      count = std::min(count * axis.values.size(), max_combinations + 1);
    }
    return count;
  }

  /// The last axis changes fastest.
  [[nodiscard]] Point point_at(std::uint64_t index) const {
    Point point(axes_.size());
    for (auto axis = axes_.size(); axis-- > 0; index /= axes_[axis].values.size()) {
      point[axis] = index % axes_[axis].values.size();
    }
    return point;
  }

  [[nodiscard]] Point random_point(std::uint64_t key) const {
    Point point;
    for (const auto& axis : axes_) {
      key = scramble(key + 1);
      point.push_back(key % axis.values.size());
    }
    return point;
  }

  /// Adds the point's case, unless it is invalid.
  void visit(const Point& point, Space& space) const {
    auto names = names_;
    bench::Values texts;
    for (const auto* range : range_names) {
      if (options_->has(range)) {
        texts.set(range, options_->text(range));
      }
    }
    for (std::size_t axis = 0; axis < axes_.size(); ++axis) {
      const auto& [name, values] = axes_[axis];
      if (is_range_name(name)) {
        texts.set(name, values[point[axis]]);
      } else {
        names[name] = values[point[axis]];
      }
    }
    try {
      if (const auto ranges = evaluate_ranges(texts, names); is_allowed(names)) {
        space.cases.push_back(case_of(point, ranges));
      }
    } catch (const NoValue& error) {
      if (space.without_grid++ == 0) {
        space.first_cause = error.what();
      }
    }
  }

 private:
  [[nodiscard]] bool is_allowed(const Names& names) const {
    return std::ranges::all_of(options_->texts("where"), [&](const std::string& condition) {
      return evaluate(condition, names, "--where").value != 0;
    });
  }

  /// The order of the entries is a part of a result's id, so it must never change.
  [[nodiscard]] bench::Values case_of(const Point& point, const bench::Values& ranges) const {
    const auto& options = *options_;
    bench::Values parameters{
        {"file", std::filesystem::path{options.text("file")}.filename().string()}};
    if (options.has("name")) {
      parameters.set("name", options.text("name"));
    }
    for (const auto* range : {"global", "local", "offset"}) {
      if (options.has(range)) {
        parameters.set(range, ranges.numbers(range));
      }
    }
    if (options.has("define")) {
      parameters.set("defines", base::join(options.texts("define"), " "));
    }
    if (options.has("arg")) {
      parameters.set("arguments", without_folders(options.texts("arg")));
    }
    if (options.has("step")) {
      parameters.set("steps", base::join(options.texts("step"), "; "));
    }
    for (std::size_t axis = 0; axis < axes_.size(); ++axis) {
      const auto& [name, values] = axes_[axis];
      if (is_range_name(name)) {
        parameters.set(name, ranges.numbers(name));
      } else {
        parameters.set(std::string{define_key} + name, values[point[axis]]);
      }
    }
    return parameters;
  }

  const bench::Values* options_;
  std::vector<Axis> axes_;
  Names names_;
};

Space take_all(const Explorer& explorer, std::size_t max_cases) {
  Space space;
  const auto combinations = explorer.combinations();
  for (std::uint64_t index = 0; index < combinations; ++index) {
    explorer.visit(explorer.point_at(index), space);
    if (space.cases.size() > max_cases || combinations > max_combinations) {
      throw InvalidArgument{fmt::format(
          "--sweep asks for more than {} cases; narrow it with --where, or sample it with --budget",
          max_cases)};
    }
  }
  return space;
}

/// The cases come in random order, so that those screened before a time limit are a sample too.
Space take_sample(const Explorer& explorer, const Sampling& sampling) {
  const auto key = scramble(sampling.seed);
  const auto combinations = explorer.combinations();
  // Drawing at random would hardly find the last points of a space that can be listed.
  std::vector<std::uint64_t> order(std::min(combinations, max_combinations));
  std::ranges::generate(order, [next = std::uint64_t{0}]() mutable { return next++; });
  std::ranges::sort(order, {}, [&](std::uint64_t index) { return scramble(key + index); });

  Space space;
  std::set<Point> taken;
  for (auto index = order.begin(); index != order.end() && space.cases.size() < sampling.cases;
       ++index) {
    const auto point = combinations <= max_combinations
                           ? explorer.point_at(*index)
                           : explorer.random_point(scramble(key + *index));
    if (const auto before = space.cases.size(); !taken.contains(point)) {
      explorer.visit(point, space);
      if (space.cases.size() != before) {
        taken.insert(point);
      }
    }
  }
  return space;
}

}  // namespace

std::vector<Axis> axes_of(const bench::Values& options) {
  std::vector<Axis> axes;
  for (const auto& sweep : options.texts("sweep")) {
    const std::string name{base::before(sweep, "=")};
    auto values = split_outside_brackets(base::after(sweep, "="), ',');
    if (name.empty() || std::ranges::count(values, "") != 0) {
      throw InvalidArgument{
          fmt::format("--sweep is {}, but must be like local=64,128 or local=8x8,16x16 or TILE=4,8",
                      base::quote(sweep))};
    }
    if (std::ranges::count(axes, name, &Axis::name) != 0) {
      throw InvalidArgument{
          fmt::format("--sweep names {} twice; give it one list", base::quote(name))};
    }
    axes.push_back({name, std::move(values)});
  }
  return axes;
}

Space explore_space(const bench::Values& options, const std::optional<Sampling>& sampling,
                    std::size_t max_cases) {
  const Explorer explorer{options};
  auto space = sampling ? take_sample(explorer, *sampling) : take_all(explorer, max_cases);
  if (space.cases.empty()) {
    throw InvalidArgument{space.without_grid != 0 ? space.first_cause : "--where leaves no case"};
  }
  return space;
}

}  // namespace gpx::workloads::kernel
