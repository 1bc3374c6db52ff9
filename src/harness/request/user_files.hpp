#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "src/base/os/descriptor.hpp"
#include "src/harness/request/input_snapshot.hpp"
#include "src/harness/request/request.hpp"

namespace gpx::bench {

/// The files that a request names. Each is checked before any work is done. Workers inherit inputs
/// as snapshots, and write outputs to scratch files, so a failure leaves the user's as they
/// were.
class UserFiles {
 public:
  /// `largest_buffer` gives the most bytes that a buffer of any of the run's devices can hold.
  UserFiles(const Request& request, const std::function<std::size_t()>& largest_buffer);

  /// The request's tasks, with the path of each file, the inputs and the plan set.
  [[nodiscard]] const std::vector<Task>& tasks() const { return tasks_; }

  /// Empties the file that the arms of a case share, and returns its path.
  [[nodiscard]] std::string clear_shared_file() const;

  /// The path of the file that all the cases of a sweep share.
  [[nodiscard]] std::string sweep_file() const { return sweep_file_.path(); }
  /// The name of an input that was too large to copy, and that has been written to since.
  [[nodiscard]] std::optional<std::string> changed_input() const;

  void publish_outputs() const;

 private:
  struct Output {
    std::string name;
    base::Descriptor scratch;
  };

  File add_input(Task& task, const Option& option, const std::string& name,
                 const std::function<std::size_t()>& largest_buffer);

  std::vector<Task> tasks_;
  base::Descriptor shared_file_;
  base::Descriptor sweep_file_;
  std::vector<InputSnapshot> inputs_;
  std::vector<Output> outputs_;
};

/// A task's options for all jobs but the one that writes the output files.
Values without_outputs(const Task& task);

}  // namespace gpx::bench
