#include <fmt/format.h>

#include <gpx/gpx.hpp>

#include "apps/info/survey.hpp"
#include "apps/info/table.hpp"
#include "src/base/os/files.hpp"
#include "src/base/text.hpp"
#include "src/cli/exit_status.hpp"
#include "src/cli/flags.hpp"

namespace gpx::info {
namespace {

int run(const std::vector<std::string>& arguments) {
  if (answer_parent(arguments)) {
    return 0;
  }
  const auto flags = cli::with_help({{"format", "FORMAT", "table or json (default: table)"}});
  const auto parsed = cli::parse_flags(arguments, flags);
  if (cli::answer_help(parsed,
                       "Usage: gpx-info [OPTION...]\n\nLists the devices of every backend, and "
                       "says why any is missing.",
                       flags)) {
    return 0;
  }
  if (!parsed.operands.empty()) {
    throw InvalidArgument{
        fmt::format("unexpected {}; see --help", base::quote(parsed.operands.front()))};
  }
  const auto format = parsed.value("format").value_or("table");
  cli::check_choice("format", format, {"table", "json"});
  const auto report = survey();
  base::print(format == "json" ? cli::to_json_text(report) : to_table(report));
  return 0;
}

}  // namespace
}  // namespace gpx::info

int main(int argc, char** argv) {
  return gpx::cli::run_main([&] { return gpx::info::run({argv + 1, argv + argc}); });
}
