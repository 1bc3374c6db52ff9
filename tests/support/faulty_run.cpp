// gpx-run with a workload that goes wrong in the way that its variant names.

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <thread>
#include <tuple>

#include <gpx/bench/workload.hpp>
#include <gpx/error.hpp>

#include "src/base/os/files.hpp"

namespace {

class FaultyJob final : public gpx::bench::Job {
 public:
  explicit FaultyJob(const gpx::bench::Setup& setup)
      : fault_{setup.variant},
        gate_{setup.options.has("gate") ? setup.options.text("gate") : ""},
        is_second_case_{setup.parameters.number("case") == 2},
        memory_{gpx::base::open_file(setup.shared_file, O_RDONLY)} {
    if (fault_ == "unsupported") {
      throw gpx::Unsupported{"no such feature"};
    }
    // Stands for device memory, which holds one such arm at a time.
    if (fault_ == "large" && flock(memory_.number(), LOCK_EX | LOCK_NB) != 0) {
      throw gpx::OutOfMemory{"no room"};
    }
    for (const auto* option : {"save", "save-too"}) {
      if (setup.options.has(option)) {
        std::ofstream{setup.options.file(option).path} << "saved";
      }
    }
  }

  [[nodiscard]] gpx::bench::JobInfo info() const override {
    return {.work = 1, .has_device_time = false, .needs_warm_up = fault_ != "print-cold"};
  }

  void poison(const gpx::Queue& /*queue*/) override { is_right_ = false; }

  void run(const gpx::Queue& /*queue*/) override {
    if (fault_ == "crash") {
      std::ignore = std::raise(SIGKILL);
    }
    if (fault_ == "hang" || (fault_ == "hang-later" && is_second_case_)) {
      std::cout << "hanging " << getpid() << '\n' << std::flush;
      pause();
    }
    // The first run is checked but not timed.
    const bool is_spared = fault_ == "wait-when-timed" && runs_++ == 0;
    if (is_second_case_ && !is_spared && !gate_.empty() && !std::filesystem::exists(gate_)) {
      std::cout << "waiting " << getpid() << '\n' << std::flush;
      while (!std::filesystem::exists(gate_)) {
        std::this_thread::sleep_for(std::chrono::milliseconds{2});
      }
    }
    if (fault_ == "print") {
      std::cout << "printed\n" << std::flush;
    }
    runs_ += fault_ == "unsteady" ? 1 : 0;
    if (fault_ == "print-cold") {
      std::cout << "ran\n" << std::flush;
      std::this_thread::sleep_for(std::chrono::milliseconds{300});
    }
    if (fault_ == "garble-later" && is_second_case_) {
      // A message of one byte that is not CBOR, on the parent's socket.
      std::ignore = write(STDIN_FILENO, "\1\0\0\0\x1c", 5);
    }
    std::this_thread::sleep_for(std::chrono::milliseconds{2});
    is_right_ = fault_ != "wrong" && (fault_ != "right-once" || runs_++ == 0);
  }

  [[nodiscard]] std::optional<std::chrono::duration<double>> own_time() const override {
    if (fault_ != "steady" && fault_ != "unsteady") {
      return std::nullopt;
    }
    return std::chrono::duration<double>{fault_ == "steady" ? 1 : runs_};
  }

  gpx::bench::Check check(const gpx::Queue& /*queue*/) override {
    return {.mismatch = is_right_ ? "" : "1 is not 2"};
  }

 private:
  std::string fault_;
  /// The second case waits until this file exists.
  std::string gate_;
  bool is_second_case_;
  gpx::base::Descriptor memory_;
  bool is_right_ = false;
  int runs_ = 0;
};

}  // namespace

int main(int argc, char** argv) {
  using gpx::bench::OptionKind;
  using gpx::bench::Values;
  const gpx::bench::Workload faulty{
      .name = "faulty",
      .unit = "runs/s",
      .variants = {"none", "wrong", "right-once", "crash", "hang", "hang-later", "unsupported",
                   "large", "print", "print-cold", "garble-later", "wait-when-timed", "steady",
                   "unsteady"},
      .options = {{"case", OptionKind::size_list, "", "1"},
                  {"gate", OptionKind::text},
                  {"save", OptionKind::output_file},
                  {"save-too", OptionKind::output_file}},
      .cases =
          [](const Values& options, const auto& /*devices*/) {
            std::vector<Values> cases;
            for (const auto number : options.numbers("case")) {
              cases.push_back({{"case", number}});
            }
            return cases;
          },
      .prepare = [](const auto& setup) { return std::make_unique<FaultyJob>(setup); }};
  return gpx::bench::run_command_line(argc, argv, {faulty});
}
