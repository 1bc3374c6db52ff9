#pragma once

#include <optional>
#include <string>

#include "src/harness/results/result.hpp"

/// Figures as text for people.
namespace gpx::bench {

/// Rounds to three significant digits, but keeps every digit before the decimal point.
std::string rounded(double value);

/// "1.23 to 1.25", or nothing.
std::string interval_text(const std::optional<Interval>& interval);

/// "1.105x (1.101 to 1.109) faster"
std::string speedup_text(const Estimate& speedup);

/// The value, with its status unless that is ok.
std::string counter_text(const CounterValue& counter);

/// The status, "unverified" or "differs".
std::string check_text(const Result& result);

}  // namespace gpx::bench
