#pragma once

#include <exception>
#include <functional>
#include <string_view>

namespace gpx::cli {

/// How a program or one of its results ended. Of several, the greatest decides the exit status.
enum class Outcome { ok, nothing_ran, runtime_failure, wrong_result, bad_input };

int exit_status_of(Outcome outcome);
/// "ok", "skipped" or "failed".
std::string_view status_of(Outcome outcome);
Outcome outcome_of(const std::exception& error);

/// "PROGRAM: MESSAGE" on standard error.
void print_note(std::string_view message);

/// Runs a program's body, and turns an exception into its message and exit status. A closed or
/// broken standard stream fails the calls that use it, and nothing else.
int run_main(const std::function<int()>& body);

}  // namespace gpx::cli
