#include "bench/command_line.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>

#include <gpx/gpx.hpp>

#include "bench/formats.hpp"
#include "support/files.hpp"
#include "support/flags.hpp"
#include "support/table.hpp"
#include "support/text.hpp"

namespace gpx::bench {
namespace {

using support::Flag;
using support::ParsedFlags;
using support::quote;

constexpr std::uint64_t most_blocks = 10'000;
constexpr double longest_timeout = 1e6;

std::vector<Flag> general_flags() {
  return {
      {"backend", "LIST", "opencl, hip, or all that have a device (default: the best device's)",
       true},
      {"device", "LIST", "BACKEND[:INDEX|gpu|cpu|NAME] (default: $GPX_DEVICE, or the best)", true},
      {"language", "LIST", "opencl-c or hip (default: the backend's own)", true},
      {"variant", "LIST", "the workload's variants to run (default: its first)", true},
      {"quick", "", "one block: a figure with no interval and no verdict"},
      {"blocks", "N", "sets of fresh workers, at least 6 (default: 6)"},
      {"seed", "N", "for the inputs and the order of samples (default: 1)"},
      {"format", "FORMAT", "table, markdown, csv or json (default: by --output, else table)"},
      {"output", "FILE", "write the results there, instead of to standard output"},
      {"timeout", "SECONDS", "for each request to a worker (default: 600)"},
      {"list", "", "list the workloads"},
      {"version", "", "print the version"},
      {"help,h", "", "print this help, or a workload's"}};
}

std::vector<Flag> flags_of(const Workload& workload) {
  constexpr std::array value_names{"", "N", "LIST", "FILE", "FILE"};
  std::vector<Flag> flags;
  flags.reserve(workload.options.size());
  for (const auto& [name, kind, help, default_value] : workload.options) {
    flags.push_back({name, value_names.at(static_cast<std::size_t>(kind)),
                     default_value.empty() ? help : help + " (default: " + default_value + ")",
                     kind == OptionKind::size_list});
  }
  return flags;
}

/// Options may stand before the workload, so those of every workload must be known to find it.
std::vector<Flag> flags_with(const std::vector<Workload>& workloads) {
  auto flags = general_flags();
  for (const auto& workload : workloads) {
    for (const auto& flag : flags_of(workload)) {
      if (std::ranges::count(flags, flag.name, &Flag::name) == 0) {
        flags.push_back(flag);
      }
    }
  }
  return flags;
}

std::vector<std::string> names_of(const std::vector<Workload>& workloads) {
  std::vector<std::string> names(workloads.size());
  std::ranges::transform(workloads, names.begin(), &Workload::name);
  return names;
}

std::string list_workloads(const std::vector<Workload>& workloads) {
  support::Table table{{"workload", "variants", "what it measures"}};
  for (const auto& workload : workloads) {
    table.push_back({workload.name, support::join(workload.variants), workload.summary});
  }
  return support::to_aligned_text(table);
}

std::string help_for(const Workload* workload, const std::vector<Workload>& workloads) {
  const auto about = workload == nullptr
                         ? list_workloads(workloads)
                         : fmt::format("{}, in {}.\nVariants: {}.\n\n{}", workload->summary,
                                       workload->unit, support::join(workload->variants),
                                       support::describe_flags("Options of " + workload->name,
                                                               flags_of(*workload)));
  return fmt::format(
      "Usage: {} [OPTION...] {} [OPTION...]\n\n{}\n{}\n"
      "Lists are comma-separated. Sizes take suffixes, such as 4KiB or 2GiB.\n"
      "Exit status: 0 all right, 1 a wrong result, 2 bad input, 3 the runtime failed, "
      "77 nothing ran.\n",
      program_invocation_short_name, workload == nullptr ? "WORKLOAD" : workload->name, about,
      support::describe_flags("General options", general_flags()));
}

Values read_options(const ParsedFlags& flags, const Workload& workload) {
  Values values;
  for (const auto& [name, kind, help, default_value] : workload.options) {
    if (!flags.has(name) && default_value.empty()) {
      continue;
    }
    const auto text = flags.has(name) ? support::join(flags.all(name), ",") : default_value;
    if (kind == OptionKind::flag) {
      values.set(name, true);
    } else if (kind == OptionKind::size) {
      values.set(name, support::parse_size(text, "--" + name));
    } else if (kind == OptionKind::size_list) {
      std::vector<std::uint64_t> sizes;
      for (const auto& item : support::split(text, ',')) {
        sizes.push_back(support::parse_size(item, "--" + name));
      }
      values.set(name, sizes);
    } else {
      values.set(name, File{.name = text});
    }
  }
  return values;
}

void read_arms(const ParsedFlags& flags, Request& request) {
  auto backends = backend_names();
  backends.emplace_back("all");
  request.backends = flags.list("backend");
  for (const auto& backend : request.backends) {
    support::check_choice("backend", backend, backends);
  }
  request.devices = flags.list("device");
  for (const auto& language : flags.list("language")) {
    support::check_choice("language", language, {"opencl-c", "hip"});
    request.languages.push_back(language == "hip" ? Language::hip : Language::opencl_c);
  }
  request.variants = flags.list("variant");
  for (const auto& variant : request.variants) {
    support::check_choice("variant", variant, request.workload->variants);
  }
}

[[noreturn]] void refuse(const char* name, const std::string& text, const std::string& valid) {
  throw InvalidArgument{fmt::format("--{} is {}, but must be {}", name, quote(text), valid)};
}

void read_measurement(const ParsedFlags& flags, Request& request) {
  if (flags.has("quick") && flags.has("blocks")) {
    throw InvalidArgument{"--quick runs one block, so give either it or --blocks"};
  }
  if (flags.has("quick")) {
    request.blocks = 1;
  }
  if (const auto text = flags.value("blocks")) {
    request.blocks = support::parse_whole_number(*text).value_or(0);
    if (request.blocks < fewest_blocks || request.blocks > most_blocks) {
      refuse("blocks", *text,
             fmt::format("from {} to {}; fewer give no 95% interval, and --quick runs one",
                         fewest_blocks, most_blocks));
    }
  }
  if (const auto text = flags.value("seed")) {
    const auto seed = support::parse_whole_number(*text);
    if (!seed) {
      refuse("seed", *text, "a whole number from 0 to 2^64 - 1");
    }
    request.seed = *seed;
  }
  if (const auto text = flags.value("timeout")) {
    double seconds = 0;
    const auto* end = text->data() + text->size();
    const bool is_number = std::from_chars(text->data(), end, seconds).ptr == end;
    if (const bool in_range = seconds > 0 && seconds <= longest_timeout; !is_number || !in_range) {
      refuse("timeout", *text, fmt::format("seconds, above 0 and at most {:.0f}", longest_timeout));
    }
    request.timeout = std::chrono::duration<double>{seconds};
  }
}

}  // namespace

std::optional<Request> read_command_line(const std::vector<std::string>& arguments,
                                         const std::vector<Workload>& workloads) {
  const auto survey = support::parse_flags(arguments, flags_with(workloads));
  const auto names = names_of(workloads);
  const Workload* workload = nullptr;
  if (!survey.operands.empty()) {
    support::check_choice("workload", survey.operands.front(), names);
    workload = &*std::ranges::find(workloads, survey.operands.front(), &Workload::name);
  }
  if (survey.has("help")) {
    support::print(help_for(workload, workloads));
    return std::nullopt;
  }
  if (survey.has("version") || survey.has("list")) {
    support::print(survey.has("list") ? list_workloads(workloads)
                                      : fmt::format("gpx {}\n", version()));
    return std::nullopt;
  }
  if (workload == nullptr) {
    throw InvalidArgument{fmt::format("name a workload: {}; see --help", support::join(names))};
  }
  if (survey.operands.size() > 1) {
    throw InvalidArgument{fmt::format("unexpected {} after the workload; see {} --help",
                                      quote(survey.operands[1]), workload->name)};
  }

  const auto flags = support::parse_flags(arguments, flags_with({*workload}));
  Request request{.workload = workload, .options = read_options(flags, *workload)};
  read_arms(flags, request);
  read_measurement(flags, request);
  if (flags.value("output") != "-") {
    request.output = flags.value("output");
  }
  request.format = choose_format(flags.value("format"), request.output);
  return request;
}

}  // namespace gpx::bench
