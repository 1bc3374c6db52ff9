#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include <gpx/error.hpp>

#include "src/base/os/files.hpp"
#include "src/base/os/replace_file.hpp"
#include "src/base/text.hpp"
#include "src/cli/flags.hpp"
#include "src/harness/results/formats.hpp"
#include "src/report/answer.hpp"
#include "src/report/gate.hpp"
#include "src/report/page/page.hpp"
#include "src/report/sections.hpp"

namespace gpx::bench {
namespace {

using Runs = std::vector<StoredRun>;
using cli::Outcome;

constexpr const char* usage =
    "Usage: gpx-report FILE... [OPTION...]\n\n"
    "Shows result files of gpx-run. The first is the baseline of the others. Among three or more\n"
    "devices of one kind, it names those that are out of line, failed or were left out. With "
    "--merge,\n"
    "the files hold different work, and it says which arm is faster over all of it.";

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
  if (parsed.has("merge")) {
    throw InvalidArgument{
        "--merge has no baseline, so it cannot be a gate; give either it or --fail-if-slower"};
  }
  if (parsed.operands.size() < 2) {
    throw InvalidArgument{"--fail-if-slower needs a baseline and a later file"};
  }
  return percent;
}

std::string render_sections(const Runs& runs, const std::string& format) {
  const bool is_markdown = format == "markdown";
  std::string text;
  for (const auto& [heading, shared, table, notes] : sections_in(runs)) {
    text += is_markdown ? "### " + cli::escape_markdown(heading) : base::one_line(heading);
    if (!shared.empty()) {
      text += is_markdown ? "\n\n" + cli::escape_markdown(shared) : "\n" + base::one_line(shared);
    }
    text += table.size() > 1 ? "\n\n" + render({table}, {}, format) : "\n\n";
    text += notes.empty() ? "" : render({}, notes, format) + "\n";
  }
  return text + render_findings_between(runs, format);
}

/// Prints each warning and each cause of a failure. A gate that could not judge must not pass.
Outcome run_gate(const Runs& runs, double percent) {
  const auto judgement = judge(runs, percent);
  for (const auto& warning : judgement.warnings) {
    cli::print_note("warning: " + base::one_line(warning));
  }
  for (const auto& failure : judgement.failures) {
    cli::print_note(base::one_line(failure));
  }
  if (!judgement.failures.empty()) {
    return Outcome::wrong_result;
  }
  if (judgement.without_interval != 0) {
    throw InvalidArgument{fmt::format(
        "--fail-if-slower needs {} blocks in both files, and {} of the results have fewer; {}",
        min_blocks, judgement.without_interval,
        std::ranges::any_of(runs, &StoredRun::was_interrupted) ? "let the run finish"
                                                               : "measure without --quick")};
  }
  if (judgement.passed == 0) {
    cli::print_note(judgement.screened_out != 0
                        ? "no case was a finalist in both files, so nothing was judged"
                        : "nothing in the baseline ran, so nothing was judged");
    return Outcome::nothing_ran;
  }
  return Outcome::ok;
}

void write_page(const std::string& file, const Runs& runs, Relation relation) {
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
  base::replace_file(file, to_html(runs, relation));
}

int report(const std::vector<std::string>& arguments) {
  const auto flags =
      cli::with_help({{"html", "FILE", "also write one self-contained page"},
                      {"merge", "", "set results of different work side by side, with no baseline"},
                      {"fail-if-slower", "PERCENT",
                       "exit 1 if a whole interval is so much slower, a later result "
                       "failed, or one of the baseline is missing or not comparable"},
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
  const auto relation = parsed.has("merge") ? Relation::merged : Relation::first_is_baseline;
  Runs runs(parsed.operands.size());
  std::ranges::transform(parsed.operands, runs.begin(), [](const std::string& file) {
    return parse_result_file(base::read_file(file), file);
  });
  if (const auto page = parsed.value("html")) {
    write_page(*page, runs, relation);
  }
  if (relation == Relation::merged) {
    base::print(render_merged(runs, format));
  } else {
    base::print(runs.size() == 1 ? render(runs.front().report, format)
                                 : render_sections(runs, format));
  }
  return percent ? cli::exit_status_of(run_gate(runs, *percent)) : 0;
}

}  // namespace
}  // namespace gpx::bench

int main(int argc, char** argv) {
  return gpx::cli::run_main([&] { return gpx::bench::report({argv + 1, argv + argc}); });
}
