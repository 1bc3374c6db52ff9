#include "src/cli/exit_status.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <tuple>

#include <gpx/error.hpp>

namespace gpx::cli {
namespace {

/// The next file to be opened would take the number of a closed stream, and be read or written in
/// its place. Input and output get a descriptor that refuses both, as the closed one did. Standard
/// error gets a sink, since LLVM ends a process whose warnings it could not write.
void reserve_closed_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) {
      std::ignore = stream == STDERR_FILENO ? open("/dev/null", O_WRONLY) : open("/", O_PATH);
    }
  }
}

}  // namespace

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
  reserve_closed_streams();
  std::ignore = std::signal(SIGPIPE, SIG_IGN);
  try {
    return body();
  } catch (const std::exception& error) {
    print_note(error.what());
    return exit_status_of(outcome_of(error));
  }
}

}  // namespace gpx::cli
