#include "src/harness/measure/card_peaks.hpp"

#include "src/harness/measure/arms.hpp"

namespace gpx::bench {

void CardPeaks::measure_for(const std::vector<Result>& results, WorkerPool& pool) {
  for (const auto& result : results) {
    const auto label = device_label_of(result.arm);
    if (result.rates.empty() || by_device_.contains(label)) {
      continue;
    }
    auto& [device, peaks] = by_device_[label];
    device = *result.arm.device;
    try {
      peaks = pool.at(label).measure_peaks(result.arm);
    } catch (const WorkerFailure& failure) {
      cli::print_note(label + ": its peaks are not known: " + failure.what());
      pool.kill(label);
    }
    pool.dismiss_all();
  }
}

void CardPeaks::add_to(Result& result) const {
  for (auto& rate : result.rates) {
    for (const auto& [label, measured] : by_device_) {
      const auto& [device, peaks] = measured;
      const auto peak = (rate.unit == flops_unit ? peaks.flops : peaks.bytes) / 1e9;
      if (peak > rate.peak.value_or(0) &&
          (label == device_label_of(result.arm) || may_be_same_card(device, *result.arm.device))) {
        rate.peak = peak;
      }
    }
  }
}

}  // namespace gpx::bench
