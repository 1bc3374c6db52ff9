#include "tests/doubles/faults.hpp"

#include <csignal>
#include <mutex>
#include <string>
#include <tuple>

#include "support/text.hpp"

namespace gpx::doubles {

std::optional<int> injected_fault(std::string_view call) {
  static std::mutex mutex;
  static auto& plan = *new std::string;
  static int calls = 0;
  const std::scoped_lock lock{mutex};
  if (const auto now = support::environment_variable("GPX_TEST_FAULT").value_or(""); now != plan) {
    plan = now;
    calls = 0;
  }
  if (plan.empty()) {
    return std::nullopt;
  }
  const auto parts = support::split(plan, ':');
  if ((parts.at(0) != call && parts.at(0) != "*") || ++calls != std::stoi(parts.at(1))) {
    return std::nullopt;
  }
  const auto code = std::stoi(parts.at(2));
  if (code == 0) {
    std::ignore = std::raise(SIGKILL);
  }
  return code;
}

}  // namespace gpx::doubles
