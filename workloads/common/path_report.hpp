#pragma once

#include <string>
#include <vector>

#include <gpx/bench/job.hpp>

namespace gpx::workloads {

/// Tells which of the library's paths a job's runs took, since a variant only asks for one.
class PathReport {
 public:
  /// `key` is the path's name among the job's details.
  explicit PathReport(const char* key) : key_{key} {}

  /// Call it after a run, and before the queue does anything else.
  void read_from(const Queue& queue) { path_ = queue.last_path(); }

  [[nodiscard]] bench::Values details() const {
    return path_.name.empty() ? bench::Values{} : bench::Values{{key_, path_.name}};
  }

  [[nodiscard]] std::vector<std::string> warnings() const {
    if (path_.fallback_reason.empty()) {
      return {};
    }
    return {"in place of gpx's fast path, this times " + path_.name + ": " + path_.fallback_reason};
  }

 private:
  const char* key_;
  PathTaken path_;
};

}  // namespace gpx::workloads
