#pragma once

#include <cupti_profiler_host.h>

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace gpx::cupti {

using Blob = std::vector<std::uint8_t>;

/// CUPTI's host side: what a chip can count, and what its raw counts amount to.
class Metrics {
 public:
  /// With an empty `availability` image, every metric of the chip is offered.
  Metrics(const std::string& chip, const Blob& availability);

  /// The metrics' names, without a roll-up such as ".sum".
  [[nodiscard]] std::vector<std::string> base_names() const;
  /// Whether `name`, with its roll-up, is a metric of this chip.
  [[nodiscard]] bool has(const std::string& name) const;
  /// Returns CUPTI's config image: the passes that collect `names`. Call it only once on an object.
  [[nodiscard]] Blob schedule(std::vector<const char*> names);
  [[nodiscard]] std::vector<double> evaluate(std::vector<const char*> names,
                                             const Blob& data) const;

 private:
  std::shared_ptr<CUpti_Profiler_Host_Object> host_;
};

}  // namespace gpx::cupti
