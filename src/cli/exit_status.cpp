#include "src/cli/exit_status.hpp"

#include <fmt/core.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <tuple>

#include <gpx/error.hpp>

namespace gpx::cli {

int exit_status_of(Outcome outcome) {
  constexpr std::array statuses{0, 77, 3, 1, 2};
  return statuses.at(static_cast<std::size_t>(outcome));
}

std::string_view status_of(Outcome outcome) {
  if (outcome == Outcome::ok) {
    return "ok";
  }
  return outcome == Outcome::nothing_ran ? "skipped" : "failed";
}

Outcome outcome_of(const std::exception& error) {
  const auto* own = dynamic_cast<const Error*>(&error);
  switch (own != nullptr ? own->category() : ErrorCategory::runtime) {
    case ErrorCategory::invalid_argument:
    case ErrorCategory::build:
    case ErrorCategory::out_of_memory:
      return Outcome::bad_input;
    case ErrorCategory::no_device:
    case ErrorCategory::unsupported:
      return Outcome::nothing_ran;
    default:
      return Outcome::runtime_failure;
  }
}

void print_note(std::string_view message) {
  std::ignore =
      std::fputs(fmt::format("{}: {}\n", program_invocation_short_name, message).c_str(), stderr);
}

int run_main(const std::function<int()>& body) {
  try {
    return body();
  } catch (const std::exception& error) {
    print_note(error.what());
    return exit_status_of(outcome_of(error));
  }
}

}  // namespace gpx::cli
