#pragma once

#include <string>
#include <vector>

#include "bench/request.hpp"
#include "support/descriptor.hpp"

namespace gpx::bench {

/// The files that a request names. Each is checked before any work is done. Workers inherit inputs
/// as regular files, and write outputs to scratch files, so a failure leaves the user's as they
/// were.
class UserFiles {
 public:
  explicit UserFiles(const Request& request);

  /// The workload's options, with the path of each file set.
  [[nodiscard]] const Values& options() const { return options_; }
  /// The same without output files, for all jobs but the one that writes them.
  [[nodiscard]] const Values& options_without_outputs() const { return options_without_outputs_; }

  void publish_outputs() const;

 private:
  struct Output {
    std::string name;
    support::Descriptor scratch;
  };

  Values options_;
  Values options_without_outputs_;
  std::vector<support::Descriptor> inputs_;
  std::vector<Output> outputs_;
};

}  // namespace gpx::bench
