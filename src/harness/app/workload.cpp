#include "src/harness/app/workload.hpp"

#include <fmt/format.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>

#include <gpx/error.hpp>

#include "src/base/os/process.hpp"
#include "src/base/os/replace_file.hpp"
#include "src/base/text.hpp"
#include "src/cli/exit_status.hpp"
#include "src/cli/flags.hpp"
#include "src/harness/results/app_summary.hpp"

namespace gpx::bench {
namespace {

void check_program(const std::string& name) {
  const bool is_path = name.find('/') != std::string::npos;
  const auto path = is_path ? name : base::find_program(name).value_or("");
  if (access(path.c_str(), X_OK) != 0 || std::filesystem::is_directory(path)) {
    throw InvalidArgument{fmt::format(
        "cannot run {}: {}", base::quote(name),
        is_path ? "it is missing, or not executable" : "there is no such program in PATH")};
  }
}

Capture read_capture(const std::string& text) {
  const auto launch = base::before(text, "=");
  const bool is_numbered = launch.find(':') != std::string_view::npos;
  Capture capture{std::string{base::before(launch, ":")},
                  is_numbered ? base::parse_whole_number(base::after(launch, ":")).value_or(0) : 1,
                  base::after(text, "=")};
  if (capture.kernel.empty() || capture.launch == 0 || capture.folder.empty()) {
    cli::refuse_value("capture", text, "KERNEL[:N]=FOLDER, where N counts its launches from 1");
  }
  std::error_code error;
  if (std::filesystem::exists(capture.folder, error) &&
      !(std::filesystem::is_directory(capture.folder) &&
        std::filesystem::is_empty(capture.folder))) {
    throw InvalidArgument{fmt::format("--capture would overwrite {}; name a new or empty folder",
                                      base::quote(capture.folder.string()))};
  }
  return capture;
}

std::string shell_word(const std::string& word) {
  const auto is_plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 ||
           std::string_view{"+,-./:=@_"}.find(static_cast<char>(letter)) != std::string_view::npos;
  };
  return !word.empty() && std::ranges::all_of(word, is_plain)
             ? word
             : "'" + base::replace_all(word, "'", "'\\''") + "'";
}

}  // namespace

Workload app_workload() {
  using enum OptionKind;
  return {.name = app_workload_name,
          .summary = "The time of a whole OpenCL program, and of each of its kernels",
          .unit = "ms",
          .better = Better::lower,
          .variants = {"default", "driver", "unwatched"},
          .options =
              {{.name = "command",
                .kind = repeated,
                .help = "a program and its arguments",
                .value_name = "-- PROGRAM [ARG...]",
                .is_operand = true},
               {"check", flag, "find the first launch whose output differs between the arms"},
               {.name = "tolerance",
                .kind = text,
                .help = "for --check: relative, for floats (default: 1e-4, and 1e-10 for doubles)",
                .value_name = "T"},
               {"trace", path, "write a timeline of each arm's last run, in Chrome's trace format"},
               {.name = "capture",
                .kind = text,
                .help = "write the kernel's Nth launch as a job for --job",
                .value_name = "KERNEL[:N]=FOLDER"},
               {"stdin", input_file, "the program's standard input, in every run"},
               {.name = "status",
                .kind = text,
                .help = "the exit status with which the program succeeds",
                .default_value = "0",
                .value_name = "N"}},
          .languages = [](const Values& /*options*/) { return std::vector{Language::opencl_c}; }};
}

bool is_app(const Workload& workload) {
  return workload.name == app_workload_name && !workload.prepare;
}

AppOptions::AppOptions(const Values& options)
    : command{options.texts("command")}, checks{options.has("check")} {
  check_program(command.front());
  const auto status = base::parse_whole_number(options.text("status"));
  if (!status || *status > 255) {
    cli::refuse_value("status", options.text("status"), "from 0 to 255");
  }
  expected_status = static_cast<int>(*status);
  if (options.has("stdin")) {
    input = options.file("stdin").path;
  }
  if (options.has("trace")) {
    base::check_replaceable(trace.emplace(options.text("trace")));
  }
  if (options.has("tolerance")) {
    tolerance = base::parse_real_number(options.text("tolerance"));
    if (const bool is_valid = tolerance && *tolerance >= 0; !is_valid || !checks) {
      cli::refuse_value("tolerance", options.text("tolerance"), "a number from 0 up, with --check");
    }
  }
  if (options.has("capture")) {
    capture = read_capture(options.text("capture"));
  }
}

std::string AppOptions::command_text() const {
  auto words = command;
  words.front() = std::filesystem::path{words.front()}.filename().string();
  std::ranges::transform(words, words.begin(), shell_word);
  return base::join(words, " ");
}

void pass_on_standard_input(Values& options) {
  struct stat status{};
  if (options.has("stdin") || fstat(STDIN_FILENO, &status) != 0) {
    return;
  }
  bool has_input = S_ISREG(status.st_mode) && lseek(STDIN_FILENO, 0, SEEK_CUR) < status.st_size;
  if (S_ISFIFO(status.st_mode)) {
    // A pipe that a batch system leaves open would never end, so only one with data is taken.
    pollfd input{.fd = STDIN_FILENO, .events = POLLIN, .revents = 0};
    if (poll(&input, 1, /*timeout=*/500) == 0) {
      cli::print_note(
          "nothing has come on standard input, so the program gets none; --stdin - waits");
    }
    has_input = (input.revents & POLLIN) != 0;
  }
  if (has_input) {
    options.set("stdin", File{.name = "-"});
  }
}

}  // namespace gpx::bench
