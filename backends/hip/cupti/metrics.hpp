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
  /// `availability` may be empty, for all that the chip has.
  Metrics(const std::string& chip, const Blob& availability);

  /// Without a roll-up such as ".sum".
  [[nodiscard]] std::vector<std::string> base_names() const;
  /// Whether `name`, with its roll-up, is a metric of this chip.
  [[nodiscard]] bool has(const std::string& name) const;
  /// The passes that collect these. Call it once.
  [[nodiscard]] Blob schedule(std::vector<const char*> names);
  [[nodiscard]] std::vector<double> evaluate(std::vector<const char*> names,
                                             const Blob& data) const;

 private:
  std::shared_ptr<CUpti_Profiler_Host_Object> host_;
};

}  // namespace gpx::cupti
