#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include <gpx/error.hpp>

#include "src/base/os/files.hpp"
#include "src/base/os/replace_file.hpp"
#include "src/base/text.hpp"
#include "src/cli/flags.hpp"
#include "src/harness/results/figures.hpp"
#include "src/harness/results/formats.hpp"
#include "src/report/findings.hpp"
#include "src/report/page.hpp"

namespace gpx::bench {
namespace {

using Runs = std::vector<StoredRun>;
using cli::Outcome;

constexpr const char* usage =
    "Usage: gpx-report FILE... [OPTION...]\n\n"
    "Shows result files of gpx-run. The first is the baseline of the others. Among three or more\n"
    "devices of one kind, it names those that are out of line.";

std::optional<double> allowed_slowdown(const cli::ParsedFlags& parsed) {
  const auto text = parsed.value("fail-if-slower");
  if (!text) {
    return std::nullopt;
  }
  const auto percent = base::parse_real_number(base::before(*text, "%"));
  const bool is_in_range = percent && *percent >= 0 && *percent < 100;
  if (!is_in_range || !base::after(*text, "%").empty()) {
    cli::refuse_value("fail-if-slower", *text, "a percentage from 0 to below 100");
  }
  if (parsed.operands.size() < 2) {
    throw InvalidArgument{"--fail-if-slower needs a baseline and a later file"};
  }
  return percent;
}

std::string render_findings(const Runs& runs, const std::string& format) {
  std::string text;
  for (const auto& [heading, table] : findings_in(runs)) {
    text += format == "markdown" ? "### " + cli::escape_markdown(heading) : base::one_line(heading);
    text += table.empty() ? "\n\n" : "\n\n" + render({table}, {}, format);
  }
  return text;
}

/// Prints each cause of a failure. A gate that could not judge must not pass.
Outcome judge(const Runs& runs, double percent) {
  auto outcome = Outcome::ok;
  std::size_t judged = 0;
  std::size_t without_interval = 0;
  for (const auto& change : changes_in(runs)) {
    if (change.is_lost() || change.is_slower_by(percent)) {
      outcome = Outcome::wrong_result;
      cli::print_note(base::one_line(
          fmt::format("{}: {}: {}", change.run->file, title_of(change.either_result()),
                      change.speedup ? speedup_text(*change.speedup) : change.why_not_compared())));
    } else if (change.speedup) {
      ++(change.speedup->interval ? judged : without_interval);
    }
  }
  if (outcome == Outcome::ok && without_interval != 0) {
    throw InvalidArgument{fmt::format(
        "--fail-if-slower needs {} blocks in both files, and {} of the results have fewer; "
        "measure without --quick",
        min_blocks, without_interval)};
  }
  if (outcome == Outcome::ok && judged == 0) {
    cli::print_note("nothing in the baseline ran, so nothing was judged");
    return Outcome::nothing_ran;
  }
  return outcome;
}

void write_page(const std::string& file, const Runs& runs) {
  for (const auto& run : runs) {
    if (std::error_code absent; std::filesystem::equivalent(file, run.file, absent)) {
      throw InvalidArgument{
          fmt::format("--html would replace the result file {}", base::quote(file))};
    }
  }
  // In "--html a.json b.json", the page would overwrite a result file.
  if (file.ends_with(".json") || file == "-") {
    cli::refuse_value("html", file, "the name of a page, such as report.html");
  }
  base::replace_file(file, to_html(runs));
}

int report(const std::vector<std::string>& arguments) {
  const auto flags =
      cli::with_help({{"html", "FILE", "also write one self-contained page"},
                      {"fail-if-slower", "PERCENT",
                       "exit 1 if a whole interval is so much slower, or a result of the "
                       "baseline is missing or failed"},
                      {"format", "FORMAT", "table or markdown (default: table)"}});
  const auto parsed = cli::parse_flags(arguments, flags);
  if (cli::answer_help(parsed, usage, flags)) {
    return 0;
  }
  if (parsed.operands.empty()) {
    throw InvalidArgument{
        "name a result file, as gpx-run --output FILE.json writes it; see --help"};
  }
  const auto format = parsed.value("format").value_or("table");
  cli::check_choice("format", format, {"table", "markdown"});
  const auto percent = allowed_slowdown(parsed);
  Runs runs(parsed.operands.size());
  std::ranges::transform(parsed.operands, runs.begin(), [](const std::string& file) {
    return parse_result_file(base::read_file(file), file);
  });
  if (const auto page = parsed.value("html")) {
    write_page(*page, runs);
  }
  base::print((runs.size() == 1 ? render(runs.front().report, format) : "") +
              render_findings(runs, format));
  return percent ? cli::exit_status_of(judge(runs, *percent)) : 0;
}

}  // namespace
}  // namespace gpx::bench

int main(int argc, char** argv) {
  return gpx::cli::run_main([&] { return gpx::bench::report({argv + 1, argv + argc}); });
}
