#include "src/harness/request/command_line.hpp"

#include <fmt/format.h>

#include <algorithm>

#include <gpx/gpx.hpp>

#include "src/base/os/files.hpp"
#include "src/base/text.hpp"
#include "src/harness/request/environment.hpp"
#include "src/harness/request/help.hpp"
#include "src/harness/request/job_file.hpp"
#include "src/harness/request/options.hpp"
#include "src/harness/results/formats.hpp"

namespace gpx::bench {
namespace {

using cli::Flag;
using cli::ParsedFlags;
using cli::refuse_value;
using Words = std::vector<std::string>;

constexpr std::uint64_t max_blocks = 10'000;
constexpr double max_timeout_seconds = 1e6;

std::vector<Flag> flags_with(const Workload& workload) {
  auto flags = general_flags();
  std::ranges::copy(flags_of(workload), std::back_inserter(flags));
  return flags;
}

/// Options may stand before the workload, so those of every workload must be known to find it.
std::vector<Flag> flags_of_any(const std::vector<Workload>& workloads) {
  auto flags = general_flags();
  for (const auto& workload : workloads) {
    for (auto flag : flags_of(workload)) {
      flag.may_repeat = true;
      if (std::ranges::count(flags, flag.name, &Flag::name) == 0) {
        flags.push_back(flag);
      }
    }
  }
  return flags;
}

Words names_of(const std::vector<Workload>& workloads) {
  Words names(workloads.size());
  std::ranges::transform(workloads, names.begin(), &Workload::name);
  names.push_back(all_workloads().name);
  return names;
}

const Workload* find_workload(const Words& operands, const std::vector<Workload>& workloads) {
  if (operands.empty()) {
    return nullptr;
  }
  cli::check_choice("workload", operands.front(), names_of(workloads));
  const auto found = std::ranges::find(workloads, operands.front(), &Workload::name);
  return found != workloads.end() ? &*found : &all_workloads();
}

/// Parses `words`, and stores the workload's operand under the name of its option.
ParsedFlags parse_for(const Workload& workload, const Words& words) {
  auto flags = cli::parse_flags(words, flags_with(workload));
  auto& rest = flags.operands;
  if (!rest.empty() && rest.front() == workload.name) {
    rest.erase(rest.begin());
  }
  if (const auto* operand = operand_of(workload); operand != nullptr && !rest.empty()) {
    // A command takes all the words.
    const auto end = is_command(*operand) ? rest.end() : rest.begin() + 1;
    flags.values[operand->name] = {rest.begin(), end};
    rest.erase(rest.begin(), end);
  }
  if (!rest.empty()) {
    throw InvalidArgument{fmt::format("unexpected {} after the workload; see {} --help",
                                      base::quote(rest.front()), workload.name)};
  }
  return flags;
}

std::vector<Task> read_tasks(const ParsedFlags& flags, const Workload& named,
                             const std::vector<Workload>& workloads) {
  if (&named != &all_workloads()) {
    return {{&named, read_options(flags, named)}};
  }
  std::vector<Task> tasks;
  for (const auto& workload : workloads) {
    if (operand_of(workload) == nullptr && !workload.is_suite) {
      tasks.push_back({&workload, options_in_all(workload)});
    }
  }
  return tasks;
}

Words variants_of(const std::vector<Task>& tasks) {
  Words variants;
  for (const auto& task : tasks) {
    std::ranges::copy_if(task.workload->variants, std::back_inserter(variants),
                         [&](const auto& name) { return std::ranges::count(variants, name) == 0; });
  }
  variants.emplace_back("all");
  return variants;
}

void read_arms(const ParsedFlags& flags, Request& request) {
  auto backends = backend_names();
  backends.emplace_back("all");
  request.backends = flags.list("backend");
  for (const auto& backend : request.backends) {
    cli::check_choice("backend", backend, backends);
  }
  for (const auto& device : flags.list("device")) {
    request.devices.push_back(expand_placeholders(device));
  }
  for (const auto& language : flags.list("language")) {
    cli::check_choice("language", language, {"opencl-c", "hip"});
    request.languages.push_back(language == "hip" ? Language::hip : Language::opencl_c);
  }
  request.variants = flags.list("variant");
  for (const auto& variant : request.variants) {
    cli::check_choice("variant", variant, variants_of(request.tasks));
  }
}

void read_counters(const ParsedFlags& flags, Request& request) {
  for (const auto& name : flags.list("counters")) {
    if (name.empty()) {
      refuse_value("counters", name, "names such as waves or l2_hits; gpx-info lists them");
    }
    if (std::ranges::count(request.counters, name) == 0) {
      request.counters.push_back(name);
    }
  }
}

void read_measurement(const ParsedFlags& flags, Request& request) {
  if (flags.has("quick") && flags.has("blocks")) {
    throw InvalidArgument{"--quick runs one block, so give either it or --blocks"};
  }
  request.has_cold_cache = flags.has("cold-cache");
  if (flags.has("quick")) {
    request.blocks = 1;
  }
  if (const auto text = flags.value("blocks")) {
    request.blocks = base::parse_whole_number(*text).value_or(0);
    if (request.blocks < min_blocks || request.blocks > max_blocks) {
      refuse_value("blocks", *text,
                   fmt::format("from {} to {}; fewer give no 95% interval, and --quick runs one",
                               min_blocks, max_blocks));
    }
  }
  if (const auto text = flags.value("seed")) {
    const auto seed = base::parse_whole_number(*text);
    if (!seed) {
      refuse_value("seed", *text, "a whole number from 0 to 2^64 - 1");
    }
    request.seed = *seed;
  }
  if (const auto text = flags.value("timeout")) {
    const auto seconds = base::parse_real_number(*text).value_or(0);
    if (const bool in_range = seconds > 0 && seconds <= max_timeout_seconds; !in_range) {
      refuse_value("timeout", *text,
                   fmt::format("seconds, above 0 and at most {:.0f}", max_timeout_seconds));
    }
    request.timeout = std::chrono::duration<double>{seconds};
  }
}

}  // namespace

std::optional<Request> read_command_line(const Words& arguments,
                                         const std::vector<Workload>& workloads) {
  const auto survey = cli::parse_flags(arguments, flags_of_any(workloads));
  const auto job_file = survey.value("job");
  const auto job = job_file ? base::read_words(*job_file) : Words{};
  const auto job_operands = cli::parse_flags(job, flags_of_any(workloads)).operands;
  const auto* workload =
      find_workload(job_operands.empty() ? survey.operands : job_operands, workloads);
  if (survey.has("help")) {
    base::print(help_for(workload, workloads));
    return std::nullopt;
  }
  if (survey.has("version") || survey.has("list")) {
    base::print(survey.has("list") ? list_workloads(workloads)
                                   : fmt::format("gpx {}\n", version()));
    return std::nullopt;
  }
  if (workload == nullptr) {
    throw InvalidArgument{
        fmt::format("name a workload: {}; see --help", base::join(names_of(workloads)))};
  }

  auto flags = parse_for(*workload, arguments);
  if (job_file) {
    add_job(parse_for(*workload, job), std::filesystem::path{*job_file}.parent_path(), *workload,
            flags);
  }
  Request request{.tasks = read_tasks(flags, *workload, workloads), .job_file = job_file};
  read_arms(flags, request);
  read_counters(flags, request);
  read_measurement(flags, request);
  if (const auto output = flags.value("output"); output && output != "-") {
    request.output = expand_placeholders(*output);
  }
  if (const auto folder = flags.value("asm")) {
    request.assembly_folder = expand_placeholders(*folder);
  }
  request.format = choose_format(flags.value("format"), request.output);
  return request;
}

}  // namespace gpx::bench
