#pragma once

#include "src/harness/request/request.hpp"

/// Puts a run's results where the request says, or failing that in some other place.
namespace gpx::bench {

/// Whether anything ran or failed. A run that never started must not replace the results of one
/// that did.
bool has_news(const Report& report, cli::Outcome outcome);

/// Returns false, and prints why, if the results did not go where the user asked.
bool deliver(const Request& request, const Report& report, cli::Outcome outcome);

}  // namespace gpx::bench
