#include "src/harness/results/figures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace gpx::bench {

std::string rounded(double value) {
  const int decimals = value > 0 ? 2 - static_cast<int>(std::floor(std::log10(value))) : 0;
  return fmt::format("{:.{}f}", value, std::max(decimals, 0));
}

std::string interval_text(const std::optional<Interval>& interval) {
  return interval ? rounded(interval->low) + " to " + rounded(interval->high) : "";
}

std::string speedup_text(const Estimate& speedup) {
  const auto& interval = speedup.interval;
  return fmt::format("{:.3f}x", speedup.median) +
         (interval ? fmt::format(" ({:.3f} to {:.3f}) {}", interval->low, interval->high,
                                 verdict_of(*interval))
                   : "");
}

std::string counter_text(const CounterValue& counter) {
  if (!counter.value) {
    return std::string{to_string(counter.status)};
  }
  const auto value = *counter.value;
  return (value == std::floor(value) ? fmt::format("{:.0f}", value) : rounded(value)) +
         (counter.status == CounterStatus::partial ? " (partial)" : "");
}

std::string check_text(const Result& result) {
  if (result.differs) {
    return "differs";
  }
  return std::string{result.is_ok() && !result.is_verified ? "unverified"
                                                           : status_of(result.outcome)};
}

}  // namespace gpx::bench
