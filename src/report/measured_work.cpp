#include "src/report/measured_work.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "src/base/text.hpp"

namespace gpx::bench {
namespace {

std::optional<std::string> data_mismatch(const std::vector<Input>& data,
                                         const std::vector<Input>& reference,
                                         std::string_view reference_name) {
  const auto [ours, theirs] =
      std::ranges::mismatch(data, reference, {}, &Input::sha256, &Input::sha256);
  if (ours == data.end() && theirs == reference.end()) {
    return std::nullopt;
  }
  const auto describe = [](auto input, const std::vector<Input>& all) {
    return input == all.end()
               ? std::string{"no such file"}
               : fmt::format("{} ({} bytes)", base::quote(input->name), input->bytes);
  };
  return fmt::format("the data differ: {} against {} in {}", describe(ours, data),
                     describe(theirs, reference), reference_name);
}

}  // namespace

MeasuredWork work_of(const StoredRun& run, const Result& result) {
  MeasuredWork work{.version = result.workload_version,
                    .unit = result.unit,
                    .better = result.better,
                    .reuses_inputs = text_in(result.details, "timed_inputs") != "fresh"};
  if (run.records_inputs.at(static_cast<std::size_t>(&result - run.report.results.data()))) {
    work.data = inputs_of(result, "data");
  }
  if (!work.reuses_inputs) {
    work.restored = text_in(result.details, "restored");
  }
  return work;
}

std::optional<std::string> mismatch_between(const MeasuredWork& work, const MeasuredWork& reference,
                                            std::string_view reference_name) {
  if (work.version != reference.version || work.unit != reference.unit ||
      work.better != reference.better) {
    return fmt::format("version {} in {} against version {} in {}", work.version, work.unit,
                       reference.version, reference.unit);
  }
  if (work.data && reference.data) {
    if (auto mismatch = data_mismatch(*work.data, *reference.data, reference_name)) {
      return mismatch;
    }
  }
  if (reference.reuses_inputs && !work.restored.empty()) {
    return fmt::format(
        "{} was timed on its own output, and this result with {} restored; "
        "--timed-inputs reused measures as before",
        reference_name, base::quote(work.restored));
  }
  if (work.reuses_inputs && !reference.restored.empty()) {
    return fmt::format(
        "this result was timed on its own output, and {} with {} restored; "
        "--timed-inputs reused measures as before",
        reference_name, base::quote(reference.restored));
  }
  return std::nullopt;
}

std::vector<Input> inputs_of(const Result& result, std::string_view kind) {
  std::vector<Input> inputs;
  std::ranges::copy_if(result.inputs, std::back_inserter(inputs),
                       [&](const Input& input) { return input.kind == kind; });
  return inputs;
}

}  // namespace gpx::bench
