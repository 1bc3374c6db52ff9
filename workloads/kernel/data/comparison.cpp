#include "workloads/kernel/data/comparison.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <mutex>
#include <type_traits>

#include "src/base/parallel.hpp"

namespace gpx::workloads::kernel {
namespace {

/// One field's scalars, through all the elements of an array.
template <class T>
class Column {
 public:
  Column(const Type& type, const Run& run, std::size_t bytes)
      : size_{type.size},
        offset_{run.offset},
        count_{run.count},
        elements_{bytes / type.size},
        grain_{grain_of(type)} {}

  /// Calls `visit(state, offset)` for each scalar, with a copy of `start` for each thread, and
  /// returns those copies.
  template <class State>
  [[nodiscard]] std::vector<State> scan(State start, const auto& visit) const {
    std::vector<State> states;
    std::mutex mutex;
    base::parallel_for(elements_, grain_, [&](std::size_t begin, std::size_t end) {
      auto state = start;
      for (auto element = begin; element < end; ++element) {
        for (std::size_t lane = 0; lane < count_; ++lane) {
          visit(state, (element * size_) + offset_ + (lane * sizeof(T)));
        }
      }
      const std::scoped_lock lock{mutex};
      states.push_back(state);
    });
    return states;
  }

 private:
  std::size_t size_;
  std::size_t offset_;
  std::size_t count_;
  std::size_t elements_;
  std::size_t grain_;
};

struct Mismatches {
  std::size_t count = 0;
  std::size_t first_offset = SIZE_MAX;

  void add(const Mismatches& more) {
    count += more.count;
    first_offset = std::min(first_offset, more.first_offset);
  }
};

template <class T>
double min_magnitude(const Column<T>& column, std::span<const std::byte> expected, int one) {
  const auto largest = column.scan(0.0, [=](double& so_far, std::size_t offset) {
    const auto value = std::abs(static_cast<double>(read_at<T>(expected, offset)));
    if (value > so_far && std::isfinite(value)) {
      so_far = value;
    }
  });
  return std::min<double>(std::ranges::max(largest), std::max(one, 1));
}

template <class T>
Mismatches find_mismatches(const Array& layout, const Run& run, std::span<const std::byte> actual,
                           std::span<const std::byte> expected, double tolerance) {
  const Column<T> column{layout, run, actual.size()};
  const bool is_exact = std::is_integral_v<T> && layout.one == 0;
  const auto least = is_exact ? 0 : min_magnitude(column, expected, layout.one);
  const auto is_close = [=](double left, double right) {
    return std::isfinite(right)
               ? std::abs(left - right) <= tolerance * std::max(std::abs(right), least)
               : left == right || (std::isnan(left) && std::isnan(right));
  };
  Mismatches all;
  for (const auto& part : column.scan(Mismatches{}, [=](Mismatches& found, std::size_t offset) {
         const auto left = read_at<T>(actual, offset);
         const auto right = read_at<T>(expected, offset);
         if (is_exact ? left != right
                      : !is_close(static_cast<double>(left), static_cast<double>(right))) {
           found.add({1, offset});
         }
       })) {
    all.add(part);
  }
  return all;
}

}  // namespace

std::string compare(const Array& layout, std::span<const std::byte> actual,
                    std::span<const std::byte> expected, double tolerance, const std::string& name,
                    const std::string& source) {
  if (std::isinf(tolerance) || actual.empty() || !first_difference(actual, expected)) {
    return "";
  }
  const auto runs = runs_of(layout);
  Mismatches all;
  std::string first;
  for (const auto& run : runs) {
    with_type(run.scalar, [&](auto type) {
      const auto found = find_mismatches<decltype(type)>(layout, run, actual, expected, tolerance);
      if (const auto at = found.first_offset; at < all.first_offset) {
        const auto text_in = [&](auto bytes) {
          return to_text(run.scalar, load(run.scalar, bytes.subspan(at), 0));
        };
        first = fmt::format("{}[{}]{} is {}, but {} has {}", name, at / layout.size,
                            run.path_of(((at % layout.size) - run.offset) / sizeof(type)),
                            text_in(actual), source, text_in(expected));
      }
      all.add(found);
    });
  }
  return all.count == 0 ? ""
                        : fmt::format("{} ({} of {} values differ)", first, all.count,
                                      actual.size() / layout.size * scalars_in(runs));
}

bool is_all_nan(const Array& layout, std::span<const std::byte> before,
                std::span<const std::byte> after) {
  if (after.empty() || !first_difference(before, after)) {
    return false;
  }
  // Ordinary outputs end this search at their first changed value.
  const auto runs = runs_of(layout);
  bool has_new_nan = false;
  for (const auto& run : runs) {
    const bool has_new_number = with_type(run.scalar, [&](auto type) {
      for (auto start = run.offset; start < after.size(); start += layout.size) {
        for (std::size_t lane = 0; lane < run.count; ++lane) {
          const auto at = start + (lane * sizeof(type));
          if (std::memcmp(&before[at], &after[at], sizeof(type)) == 0) {
            continue;
          }
          if (!std::isnan(static_cast<double>(read_at<decltype(type)>(after, at)))) {
            return true;
          }
          has_new_nan = true;
        }
      }
      return false;
    });
    if (has_new_number) {
      return false;
    }
  }
  return has_new_nan;
}

}  // namespace gpx::workloads::kernel
