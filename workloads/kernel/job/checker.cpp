#include "workloads/kernel/job/checker.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "src/base/digest.hpp"
#include "src/base/text.hpp"
#include "workloads/common/output_file.hpp"
#include "workloads/kernel/data/comparison.hpp"
#include "workloads/kernel/job/output_log.hpp"
#include "workloads/kernel/job/tolerances.hpp"
#include "workloads/kernel/plan/version.hpp"

namespace gpx::workloads::kernel {
namespace {

/// Beyond so many for one problem, an answer is known by its digest alone, to spare the disk.
constexpr std::size_t max_logged_answers = 16;

std::string digest_of_bytes(std::span<const std::byte> bytes) {
  return base::digest_of({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

}  // namespace

bool Checker::Rule::is_compared() const {
  return !std::isinf(tolerance);
}

Checker::Checker(const bench::Setup& setup, const Work& work)
    : work_{&work},
      label_{fmt::format("{}:{} {}{}", setup.device.info().backend, setup.device.info().index,
                         to_string(setup.language),
                         setup.variant == base_variant ? "" : " " + setup.variant)},
      shared_file_{setup.shared_file},
      sweep_file_{setup.options.has("sweep") ? setup.sweep_file : ""} {
  read_rules(setup.options);
  problem_ = describe_problem(setup.parameters);
}

void Checker::read_rules(const bench::Values& options) {
  const auto tolerances = read_tolerances(options);
  for (const auto& resource : work_->resources) {
    // A step's or a version's own argument has no name to give it a rule, so it is scratch space.
    const bool is_shared = resource.position < work_->signature.parameters().size();
    rules_.push_back({is_shared ? tolerances.general : std::numeric_limits<double>::infinity()});
  }
  for (const auto& [name, tolerance] : tolerances.of_arguments) {
    rules_[work_->resource_named(name)].tolerance = tolerance;
  }
  for (const auto& name : options.texts("expect")) {
    const auto index = work_->resource_named(name);
    const auto& resource = work_->resources[index];
    auto& rule = rules_[index];
    if (rule.expected) {
      work_->signature.refuse(fmt::format("--expect names {} twice", resource.name));
    }
    if (!rule.is_compared() && !std::isinf(tolerances.general)) {
      throw InvalidArgument{fmt::format("--expect names {}, which is ignored", resource.name)};
    }
    rule.expected = read_expected(resource.argument, options.file("expect " + name));
    rule.expected_file = base::quote(options.file("expect " + name).name);
  }
  for (const auto& name : options.texts("save")) {
    const auto index = work_->resource_named(name);
    const auto& file = options.file("save " + name);
    if (std::exchange(rules_[index].save_to, file)) {
      work_->signature.refuse(fmt::format("--save names {} twice", work_->resources[index].name));
    }
    check_saveable(work_->resources[index].argument, file.name);
  }
}

/// Cases solve the same problem if they time the same steps on the same buffers and images. A
/// scalar or local memory may be a tuning parameter.
std::string Checker::describe_problem(const bench::Values& parameters) const {
  auto problem = parameters.has("step") ? parameters.text("step") : "";
  for (std::size_t index = 0; index < rules_.size(); ++index) {
    if (rules_[index].is_compared()) {
      // A recipe gives the same start for the same size, unless the sweep changes its bounds.
      const std::span contents{work_->resources[index].argument.data.bytes};
      problem += fmt::format(
          " {}:{}", contents.size(),
          digest_of_bytes(contents.first(std::min<std::size_t>(contents.size(), 4096))));
    }
  }
  return problem;
}

std::vector<std::string> Checker::doubts_about(const std::vector<Bytes>& outputs) const {
  std::vector<std::string> doubts;
  bool has_changed = false;
  for (std::size_t index = 0; index < outputs.size(); ++index) {
    const auto& [name, position, argument, array] = work_->resources[index];
    if (outputs[index] != argument.data.bytes) {
      has_changed = true;
      if (rules_[index].is_compared() && !rules_[index].expected &&
          is_all_nan(argument.data, argument.data.bytes, outputs[index])) {
        doubts.push_back(fmt::format("every value that the kernel wrote to {} is NaN", name));
      }
    }
  }
  const bool has_expected =
      std::ranges::any_of(rules_, &std::optional<Bytes>::has_value, &Rule::expected);
  if (!has_changed && !outputs.empty() && !has_expected) {
    doubts.emplace_back(
        "no launch changed any buffer or image, so the kernel may have done nothing");
  }
  return doubts;
}

std::vector<std::span<const std::byte>> Checker::for_log(const std::vector<Bytes>& outputs) const {
  std::vector<std::span<const std::byte>> logged(outputs.size());
  for (std::size_t index = 0; index < outputs.size(); ++index) {
    if (rules_[index].is_compared() &&
        outputs[index] != work_->resources[index].argument.data.bytes) {
      logged[index] = outputs[index];
    }
  }
  return logged;
}

std::string Checker::compare_with_log(const std::vector<Bytes>& outputs,
                                      const std::vector<Bytes>& logged,
                                      const std::string& source) const {
  for (std::size_t index = 0; index < outputs.size(); ++index) {
    if (!rules_[index].is_compared()) {
      continue;
    }
    const auto& resource = work_->resources[index];
    const auto& input = resource.argument.data;
    const auto& other = logged.at(index).empty() ? input.bytes : logged[index];
    if (other.size() != input.bytes.size()) {
      return fmt::format("{} has {} bytes, but on {} it has {}", resource.name, input.bytes.size(),
                         source, other.size());
    }
    if (auto mismatch =
            compare(input, outputs[index], other, rules_[index].tolerance, resource.name, source);
        !mismatch.empty()) {
      return mismatch;
    }
  }
  return "";
}

/// The first arm to get here leaves its outputs for the others.
std::string Checker::compare_with_first_arm(const std::vector<Bytes>& outputs) const {
  const OutputLog log{shared_file_};
  const auto records = log.records();
  if (records.empty()) {
    log.append(label_, for_log(outputs));
    return "";
  }
  const auto& first = records.front();
  return compare_with_log(outputs, log.outputs_of(first),
                          first.label == label_ ? "an earlier launch" : first.label);
}

/// The answer is the number of the first logged outputs of this problem that agree with these.
std::string Checker::find_answer(const std::vector<Bytes>& outputs) const {
  const OutputLog log{sweep_file_};
  std::size_t number = 0;
  for (const auto& record : log.records()) {
    if (record.label == problem_) {
      if (compare_with_log(outputs, log.outputs_of(record), "").empty()) {
        return std::to_string(number);
      }
      ++number;
    }
  }
  if (number < max_logged_answers) {
    log.append(problem_, for_log(outputs));
    return std::to_string(number);
  }
  std::string digests;
  for (const auto& output : for_log(outputs)) {
    digests += digest_of_bytes(output);
  }
  return digests;
}

bench::Check Checker::check(const std::vector<Bytes>& outputs) {
  std::vector<std::string> files;
  for (std::size_t index = 0; index < outputs.size(); ++index) {
    const auto& resource = work_->resources[index];
    auto& rule = rules_[index];
    if (const auto file = std::exchange(rule.save_to, std::nullopt)) {
      open_output(*file).write(encode_for_file(resource.argument, outputs[index], file->name));
    }
    if (rule.expected && rule.is_compared()) {
      files.push_back(rule.expected_file);
      if (auto mismatch = compare(resource.argument.data, outputs[index], *rule.expected,
                                  rule.tolerance, resource.name, rule.expected_file);
          !mismatch.empty()) {
        return {mismatch};
      }
    }
  }

  bench::Check check{
      .basis = bench::Basis::nothing, .warnings = doubts_about(outputs), .problem = problem_};
  if (std::ranges::none_of(rules_, &Rule::is_compared)) {
    return check;
  }
  check.mismatch = compare_with_first_arm(outputs);
  const auto logged = for_log(outputs);
  const bool has_compared_output = !std::ranges::all_of(logged, &std::span<const std::byte>::empty);
  if (!files.empty()) {
    check.reference = base::join(files);
    check.basis = bench::Basis::reference;
  } else if (check.warnings.empty() && has_compared_output) {
    check.reference = "the other arms";
    check.basis = bench::Basis::other_arms;
    if (!sweep_file_.empty() && check.mismatch.empty()) {
      check.answer = find_answer(outputs);
      sweep_file_.clear();
    }
  }
  return check;
}

}  // namespace gpx::workloads::kernel
