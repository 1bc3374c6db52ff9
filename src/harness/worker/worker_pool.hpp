#pragma once

#include <map>
#include <memory>
#include <string>

#include "src/harness/worker/worker.hpp"

namespace gpx::bench {

/// The worker processes of one block, by name. Arms with the same device and language use the same
/// worker in every case, because starting a GPU runtime takes longer than most cases do.
class WorkerPool {
 public:
  explicit WorkerPool(std::chrono::duration<double> timeout) : timeout_{timeout} {}

  /// Starts the worker if none has this name yet.
  Worker& at(const std::string& name) { return workers_.try_emplace(name, timeout_).first->second; }

  [[nodiscard]] std::size_t size() const { return workers_.size(); }
  [[nodiscard]] std::chrono::duration<double> timeout() const { return timeout_; }

  void kill(const std::string& name) { workers_.erase(name); }

  void dismiss_all() {
    for (auto& [name, worker] : workers_) {
      worker.dismiss();
    }
    workers_.clear();
  }

 private:
  std::chrono::duration<double> timeout_;
  std::map<std::string, Worker> workers_;
};

}  // namespace gpx::bench
