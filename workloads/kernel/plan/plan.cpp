#include "workloads/kernel/plan/plan.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "src/base/text.hpp"
#include "workloads/kernel/job/tolerances.hpp"
#include "workloads/kernel/plan/advice.hpp"
#include "workloads/kernel/plan/space.hpp"
#include "workloads/kernel/plan/version.hpp"
#include "workloads/kernel/source/snapshot.hpp"

namespace gpx::workloads::kernel {
namespace {

constexpr std::size_t max_measured_cases = 1000;
constexpr std::size_t max_screened_cases = 10'000;
constexpr std::size_t default_finalists = 5;
constexpr const char* language_key = "file is hip";

bool sweeps(const bench::Values& options, const std::string& name) {
  return std::ranges::count(axes_of(options), name, &Axis::name) != 0;
}

void check_grids(const bench::Values& options) {
  const auto& steps = options.texts("step");
  const auto has_global = [](const std::string& step) {
    return parse_step(step).options.has("global");
  };
  const bool steps_have_grids = std::ranges::all_of(steps, has_global) && !steps.empty();
  if (!options.has("global") && !sweeps(options, "global") && !steps_have_grids) {
    throw InvalidArgument{"kernel needs --global X[,Y[,Z]], the number of work-items"};
  }
}

void check_versions(const bench::Values& options) {
  const auto versions = versions_of(options);
  const auto base_names = compiler_options(options, versions.front()).names();
  for (const auto& version : versions) {
    if (options.has("step") && (options.has("name") || version.clause.options.has("name") ||
                                !version.clause.bindings.empty())) {
      throw InvalidArgument{
          "each --step names its kernel and arguments, so leave out --name, and "
          "any --name or --arg in a --versus"};
    }
    for (const auto& [name, value] : compiler_options(options, version).names()) {
      if (sweeps(options, name) && (!base_names.contains(name) || base_names.at(name) != value)) {
        throw InvalidArgument{fmt::format("{} defines {}, which --sweep would replace",
                                          base::quote(version.variant), name)};
      }
    }
  }
}

/// Returns the text of every source and header.
std::string freeze_sources(detail::Plan& plan, SourceSnapshot& snapshot) {
  auto& options = plan.options;
  std::string all_text;
  const auto freeze = [&](const std::string& key, const Source& source, const Version& version) {
    auto folders = compiler_options(options, version).folders;
    folders.insert(folders.begin(), source.directory());
    auto frozen = snapshot.freeze(source, folders);
    if (!frozen.has_all_headers) {
      plan.notes.push_back(
          fmt::format("a macro chooses a header of {}, so each build reads the headers anew; do "
                      "not edit them during the run",
                      base::quote(source.name())));
    }
    all_text += frozen.with_headers + "\n";
    options.set(key, std::vector{std::move(frozen.text), std::move(frozen.with_headers)});
  };

  const auto versions = versions_of(options);
  const auto language = snapshot.read(options.text("file")).language();
  options.set(language_key, std::uint64_t{language == Language::hip ? 1U : 0U});
  for (const auto& version : versions) {
    const auto& source = snapshot.read(version.clause.subject);
    if (source.language() != language) {
      throw InvalidArgument{fmt::format("--versus {} is in another language than {}; use --twin",
                                        base::quote(source.name()),
                                        base::quote(options.text("file")))};
    }
    freeze(source_key(version.variant), source, version);
    if (&version != versions.data()) {
      plan.versions.push_back(version.variant);
    }
  }
  if (options.has("twin")) {
    if (language != Language::opencl_c) {
      throw InvalidArgument{
          "--twin adds a HIP port to an OpenCL C file, so name the .cl file first"};
    }
    freeze(twin_source_key, snapshot.read(options.text("twin")), versions.front());
    plan.language_options[Language::hip] = "--twin " + base::quote(options.text("twin"));
  }
  return all_text;
}

/// Sets the plan's finalists and time, and returns the sample to screen if there is a budget.
std::optional<Sampling> read_budget(detail::Plan& plan, std::uint64_t seed) {
  const auto& options = plan.options;
  if (!options.has("budget") && !options.has("finalists")) {
    return std::nullopt;
  }
  if (!options.has("sweep")) {
    throw InvalidArgument{"--budget and --finalists choose among the cases of a --sweep; give one"};
  }
  plan.finalists = options.has("finalists") ? options.number("finalists") : default_finalists;
  if (!options.has("budget")) {
    return std::nullopt;
  }
  const auto& budget = options.text("budget");
  for (const auto& [unit, seconds] : {std::pair{"s", 1}, {"min", 60}, {"h", 3600}}) {
    const auto count = base::parse_real_number(base::before(budget, unit)).value_or(0);
    if (budget.ends_with(unit) && count > 0) {
      plan.screening_time = std::chrono::duration<double>{count * seconds};
      return Sampling{max_screened_cases, seed};
    }
  }
  const auto cases = base::parse_whole_number(budget).value_or(0);
  if (cases == 0 || cases > max_screened_cases) {
    throw InvalidArgument{
        fmt::format("--budget is {}, but must be 1 to {} cases, or a time such as 90s or 5min",
                    base::quote(budget), max_screened_cases)};
  }
  return Sampling{cases, seed};
}

/// A sequence has a case for the whole, and then one for each step.
std::vector<bench::Values> with_step_cases(const std::vector<bench::Values>& wholes,
                                           const std::vector<std::string>& steps) {
  std::vector<bench::Values> cases;
  for (const auto& whole : wholes) {
    cases.push_back(whole);
    for (std::size_t step = 0; step < steps.size() && steps.size() > 1; ++step) {
      cases.emplace_back(whole).set(
          "step", fmt::format("{}:{}", step + 1, parse_step(steps[step]).subject));
    }
  }
  return cases;
}

}  // namespace

detail::Plan plan_kernel_run(const bench::Values& given, std::uint64_t seed) {
  const auto snapshot = std::make_shared<SourceSnapshot>();
  detail::Plan plan{.options = given, .files = snapshot};
  auto& options = plan.options;
  if (options.has("options-file")) {
    const auto words = base::read_words(options.text("options-file"));
    snapshot->add_digest(options.text("options-file"), base::join(words, " "));
    options.set(options_file_key, words);
  }
  const auto source = freeze_sources(plan, *snapshot);
  plan.sources = snapshot->digests();
  std::ignore = read_tolerances(options);
  check_grids(options);
  check_versions(options);

  const auto sampling = read_budget(plan, seed);
  const auto space = explore_space(options, sampling,
                                   plan.finalists != 0 ? max_screened_cases : max_measured_cases);
  if (options.has("save") && space.cases.size() > 1) {
    throw InvalidArgument{"--save holds the outputs of one case, so leave out --sweep"};
  }
  plan.cases = with_step_cases(space.cases, options.texts("step"));

  std::ranges::copy(advise(options, source), std::back_inserter(plan.notes));
  if (space.without_grid != 0) {
    plan.notes.push_back(fmt::format("{} of the sweep's cases are left out; in the first, {}",
                                     space.without_grid, space.first_cause));
  }
  return plan;
}

Language language_of(const bench::Values& planned) {
  return planned.number(language_key) != 0 ? Language::hip : Language::opencl_c;
}

}  // namespace gpx::workloads::kernel
