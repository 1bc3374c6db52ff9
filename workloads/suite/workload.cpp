#include <algorithm>
#include <iterator>

#include "workloads/common/cases.hpp"
#include "workloads/suite/trial.hpp"
#include "workloads/workloads.hpp"

namespace gpx::workloads {
namespace suite {
namespace {

std::vector<Recipe> all_recipes() {
  std::vector<Recipe> recipes;
  for (const auto family : {image_recipes, maths_recipes, array_recipes, integer_recipes}) {
    std::ranges::move(family(), std::back_inserter(recipes));
  }
  return recipes;
}

std::vector<std::string> recipe_names() {
  std::vector<std::string> names;
  std::ranges::transform(all_recipes(), std::back_inserter(names), &Recipe::name);
  return names;
}

/// A kernel that is named twice runs once, so that it does not count twice in the mean.
std::vector<bench::Values> kernel_cases(const bench::Values& options,
                                        const std::vector<DeviceInfo>& devices) {
  const bool has_cpu = std::ranges::count(devices, DeviceType::cpu, &DeviceInfo::type) != 0;
  const std::string default_size = has_cpu ? "medium" : "large";
  const auto size = options.has("size") ? options.text("size") : default_size;
  std::vector<bench::Values> cases;
  for (const auto& name : recipe_names()) {
    if (std::ranges::count(options.texts("kernel"), name) != 0) {
      cases.push_back({{"kernel", name}, {"size", size}});
    }
  }
  return cases;
}

std::unique_ptr<bench::Job> prepare_trial(const bench::Setup& setup) {
  auto trial = std::make_unique<Trial>(setup);
  const auto recipes = all_recipes();
  std::ranges::find(recipes, setup.parameters.text("kernel"), &Recipe::name)->set_up(*trial);
  return trial;
}

}  // namespace
}  // namespace suite

bench::Workload suite_workload() {
  return {.name = "suite",
          .summary = "Ordinary OpenCL C kernels of many kinds, and the mean of their speed-ups",
          .unit = "us",
          .better = bench::Better::lower,
          .options = {choice_list("kernel", "which to run", suite::recipe_names()),
                      {.name = "size",
                       .kind = bench::OptionKind::text,
                       .help = "of the problems, by default medium on a CPU and large elsewhere",
                       .choices = {"small", "medium", "large"},
                       .value_name = "SIZE"}},
          .cases = suite::kernel_cases,
          .prepare = suite::prepare_trial,
          .languages = [](const bench::Values&) { return std::vector{Language::opencl_c}; },
          .is_suite = true};
}

}  // namespace gpx::workloads
