#pragma once

#include <map>
#include <memory>
#include <string>

#include "src/harness/worker/worker.hpp"

namespace gpx::bench {

/// The workers of one block. Each has a seat, which one arm of every case takes in turn: starting a
/// GPU runtime takes longer than most cases.
class WorkerPool {
 public:
  explicit WorkerPool(std::chrono::duration<double> timeout) : timeout_{timeout} {}

  /// Starts one if the seat is empty.
  Worker& at(const std::string& seat) { return workers_.try_emplace(seat, timeout_).first->second; }

  void kill(const std::string& seat) { workers_.erase(seat); }

  void dismiss_all() {
    for (auto& [seat, worker] : workers_) {
      worker.dismiss();
    }
    workers_.clear();
  }

 private:
  std::chrono::duration<double> timeout_;
  std::map<std::string, Worker> workers_;
};

}  // namespace gpx::bench
