#pragma once

#include <sys/types.h>

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "src/base/os/descriptor.hpp"

namespace gpx::base {

struct ProcessOptions {
  /// The program's path, then its arguments. No shell sees them.
  std::vector<std::string> command{};
  /// Runs this same program, even if its file has been replaced. `command` holds only arguments.
  bool is_self = false;
  /// "NAME=VALUE" entries that override this process's environment.
  std::vector<std::string> environment{};
  /// Descriptors for the child's standard streams; -1 is /dev/null.
  int input = -1;
  int output = -1;
  int errors = -1;
};

struct ExitStatus {
  int code = 0;    ///< If no signal ended the process.
  int signal = 0;  ///< 0 if it exited by itself.

  /// "exited with status 1", "was ended by signal 11 (Segmentation fault)"
  [[nodiscard]] std::string describe() const;
};

/// A child in a process group of its own, so that Ctrl-C reaches the parent alone.
/// It is killed, with its own children, when this is destroyed.
class Process {
 public:
  explicit Process(const ProcessOptions& options);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  [[nodiscard]] pid_t id() const { return id_; }
  ExitStatus wait();
  /// Nothing if it still runs after `timeout`, in which a suspension of this process does not
  /// count.
  std::optional<ExitStatus> wait_for(std::chrono::milliseconds timeout);
  /// Whether it was stopped and continued since the last call.
  [[nodiscard]] bool was_continued() const;

 private:
  void collect(int flags);

  pid_t id_ = 0;
  std::optional<ExitStatus> status_;
};

struct ProcessOutput {
  ExitStatus status;
  std::string output;
  std::string errors;
};

/// Runs a program to its end.
ProcessOutput run_process(ProcessOptions options, const std::string& input = {});

/// Looks in `$PATH`, then in `last_folder`.
std::optional<std::string> find_program(const std::string& name,
                                        const std::string& last_folder = {});

/// Runs this program again, with other arguments. Throws RuntimeError if its libraries or plugins
/// have changed since the first call.
ProcessOutput run_self(const std::vector<std::string>& arguments);

/// Called in a child that was started with `is_self`, this gives it the program's name in `ps`.
void restore_process_name();

/// Called in a child process, this makes it end when its parent does, even if the parent is killed.
void die_with_parent();

/// Calls `die_with_parent`, and returns the original standard output, for the child's answer.
/// Whatever a runtime or a compiler prints from now on goes to standard error, so it cannot corrupt
/// that answer.
Descriptor init_child_process();

}  // namespace gpx::base
