#pragma once

#include <string>
#include <vector>

#include "src/base/os/descriptor.hpp"
#include "src/harness/request/request.hpp"

namespace gpx::bench {

/// The files that a request names. Each is checked before any work is done. Workers inherit inputs
/// as regular files, and write outputs to scratch files, so a failure leaves the user's as they
/// were.
class UserFiles {
 public:
  explicit UserFiles(const Request& request);

  /// The request's, with the path of each file set.
  [[nodiscard]] const std::vector<Task>& tasks() const { return tasks_; }

  /// Empties the file that the arms of a case share, and returns its path.
  [[nodiscard]] std::string clear_shared_file() const;

  void publish_outputs() const;

 private:
  struct Output {
    std::string name;
    base::Descriptor scratch;
  };

  std::vector<Task> tasks_;
  base::Descriptor shared_file_;
  std::vector<base::Descriptor> inputs_;
  std::vector<Output> outputs_;
};

/// A task's options for all jobs but the one that writes the output files.
Values without_outputs(const Task& task);

}  // namespace gpx::bench
