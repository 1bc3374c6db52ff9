#include "src/harness/request/delivery.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "src/base/os/files.hpp"
#include "src/base/os/replace_file.hpp"
#include "src/base/text.hpp"
#include "src/harness/request/user_files.hpp"
#include "src/harness/results/formats.hpp"

namespace gpx::bench {
namespace {

using cli::Outcome;

/// Returns why `write` failed, if it did.
std::optional<std::string> failure_of(const std::function<void()>& write) {
  try {
    write();
    return std::nullopt;
  } catch (const std::exception& error) {
    return error.what();
  }
}

/// False if results there would be thrown away, or would mix with a saved file.
bool is_standard_output_free(const Request& request) {
  for (const auto& task : request.tasks) {
    const auto inputs = without_outputs(task);
    for (const auto& [key, value] : task.options.entries()) {
      const auto* file = std::get_if<File>(&value);
      if (file != nullptr && !inputs.has(key) &&
          (file->name == "-" || file->name == "/dev/stdout")) {
        return false;
      }
    }
  }
  std::error_code is_pipe;
  return std::filesystem::canonical("/dev/stdout", is_pipe) != "/dev/null";
}

/// Puts results that could not go where the user asked in another place, and says which.
std::string rescue(const Request& request, const Report& report) {
  if (request.output && is_standard_output_free(request) &&
      !failure_of([&] { base::print(render(report, request.format)); })) {
    return "the results went to standard output";
  }
  const auto name = fmt::format("gpx-results-{:08x}.json", std::random_device{}());
  for (const auto& folder : {std::string{"."}, base::scratch_root()}) {
    const auto path = std::filesystem::path{folder} / name;
    if (!failure_of([&] { base::replace_file(path, render(report, "json")); })) {
      return "the results went to " + base::quote(path.string());
    }
  }
  return "no other place took the results";
}

}  // namespace

bool has_news(const Report& report, Outcome outcome) {
  return std::ranges::any_of(report.results, &Result::is_ok) || outcome == Outcome::wrong_result ||
         outcome == Outcome::runtime_failure;
}

bool deliver(const Request& request, const Report& report, Outcome outcome) {
  const bool is_news = has_news(report, outcome);
  const auto failure = failure_of([&] {
    if (request.output) {
      if (is_news) {
        base::replace_file(*request.output, render(report, request.format));
      }
    } else if (is_news || (request.format == "json" && outcome == Outcome::nothing_ran)) {
      base::print(render(report, request.format));
    }
  });
  if (failure) {
    cli::print_note(is_news ? *failure + "; " + rescue(request, report) : *failure);
  }
  return !failure;
}

}  // namespace gpx::bench
