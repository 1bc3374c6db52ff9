#include <fmt/format.h>

#include <algorithm>

#include <gpx/gpx.hpp>
#include <gpx/native/raw.hpp>

#include "benchmarks/rows.hpp"
#include "src/base/os/files.hpp"
#include "src/base/text.hpp"
#include "src/cli/flags.hpp"
#include "src/harness/results/figures.hpp"

namespace gpx::benchmark {
namespace {

void print_row(const std::array<std::string, 6>& cells) {
  base::print(fmt::format("{:<30}{:<21}{:>9}{:>9} {:<6}{}\n", cells[0], cells[1], cells[2],
                          cells[3], cells[4], cells[5]));
}

void measure(const Row& row) {
  const auto [baseline, candidate, speedup] = row.measure();
  const auto [low, high] = speedup.interval.value_or(bench::Interval{});
  print_row({row.work, row.baseline, bench::rounded(baseline), bench::rounded(candidate), row.unit,
             fmt::format("{:.3f}x ({:.3f} to {:.3f})", speedup.median, low, high)});
}

int run(const std::vector<std::string>& arguments) {
  const auto flags = cli::with_help(
      {{"device", "WHICH", "an index, gpu, cpu or part of a name (default: the best)"},
       {"hashcat", "RATE", "hashes a second of hashcat -b -m 7400 on that device"},
       {"words", "FILE", "passwords for sha256crypt --input"},
       {"hashcat-on-words", "RATE", "hashcat's hashes a second on those"}});
  const auto parsed = cli::parse_flags(arguments, flags);
  if (cli::answer_help(
          parsed,
          "Usage: gpx-benchmark [OPTION...] [TEXT...]\n\nRaces gpx against the raw API, in "
          "every row or in those whose work holds a TEXT.",
          flags)) {
    return 0;
  }
  const auto device =
      open_device(raw::backend + (parsed.has("device") ? ":" + parsed.all("device").front() : ""));
  const auto handles = detail::raw_of(raw::backend, device);
  const auto runtime = raw::open(handles.device, handles.ordinal);
  const auto rate = [&](const char* name) {
    return base::parse_real_number(parsed.value(name).value_or(""));
  };
  auto rows =
      rows_for(device, *runtime,
               {rate("hashcat"), parsed.value("words").value_or(""), rate("hashcat-on-words")});
  std::erase_if(rows, [&](const Row& row) {
    return !parsed.operands.empty() && std::ranges::none_of(parsed.operands, [&](const auto& text) {
      return row.work.find(text) != std::string::npos;
    });
  });
  if (rows.empty()) {
    throw InvalidArgument{"no row's work holds " + base::quote(parsed.operands.front())};
  }
  base::print(fmt::format("{} on {}, driver {}\n", raw::backend, device.info().name,
                          device.info().driver_version));
  print_row({"work", "baseline", "its rate", "gpx", "unit", "speed-up (95% interval)"});
  std::ranges::for_each(rows, measure);
  return 0;
}

}  // namespace
}  // namespace gpx::benchmark

int main(int argc, char** argv) {
  return gpx::cli::run_main([&] { return gpx::benchmark::run({argv + 1, argv + argc}); });
}
