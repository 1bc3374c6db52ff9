#include "src/base/os/process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <thread>

#include <gpx/error.hpp>

#include "src/base/os/countdown.hpp"
#include "src/base/os/files.hpp"
#include "src/base/os/install_tree.hpp"
#include "src/base/text.hpp"

namespace gpx::base {
namespace {

std::vector<char*> pointers_to(std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  return pointers;
}

std::vector<std::string> environment_with(const std::vector<std::string>& overrides) {
  auto entries = overrides;
  for (char* const* entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text{*entry};
    const auto key = text.substr(0, text.find('=') + 1);
    if (std::ranges::none_of(overrides, [&](const auto& item) { return item.starts_with(key); })) {
      entries.emplace_back(text);
    }
  }
  return entries;
}

Descriptor create_memory_file() {
  const int number = memfd_create("gpx", MFD_CLOEXEC);
  if (number < 0) {
    throw RuntimeError{"cannot create a memory file: " + last_system_error()};
  }
  return {number, "a memory file"};
}

/// Under Valgrind and QEMU, /proc/self/exe opens as this program, but executes as the emulator.
std::string path_of_self() {
  static const auto program = open_file("/proc/self/exe", O_PATH);
  return program.path();
}

}  // namespace

std::string ExitStatus::describe() const {
  return signal != 0 ? fmt::format("was ended by signal {} ({})", signal, strsignal(signal))
                     : fmt::format("exited with status {}", code);
}

Process::Process(const ProcessOptions& options) {
  auto command = options.command;
  if (options.is_self) {
    command.insert(command.begin(), program_invocation_name);
  }
  const auto program = options.is_self ? path_of_self() : command.front();
  auto environment = environment_with(options.environment);
  const auto arguments = pointers_to(command);
  const auto variables = pointers_to(environment);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  int stream = 0;
  for (const int source : {options.input, options.output, options.errors}) {
    if (source < 0) {
      posix_spawn_file_actions_addopen(&actions, stream++, "/dev/null", O_RDWR, 0);
    } else {
      posix_spawn_file_actions_adddup2(&actions, source, stream++);
    }
  }
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  // gpx's programs ignore SIGPIPE, which a child would inherit.
  sigset_t restored;
  sigemptyset(&restored);
  sigaddset(&restored, SIGPIPE);
  posix_spawnattr_setsigdefault(&attributes, &restored);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);
  const int error = posix_spawnp(&id_, program.c_str(), &actions, &attributes, arguments.data(),
                                 variables.data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    throw RuntimeError{fmt::format("cannot start {}: {}", quote(command.front()), strerror(error))};
  }
}

Process::~Process() {
  if (!status_) {
    kill(-id_, SIGKILL);
    collect(0);
  }
}

void Process::collect(int flags) {
  int status = 0;
  // An application that ignores SIGCHLD leaves no status to collect; that reads as success.
  if (!status_ && TEMP_FAILURE_RETRY(waitpid(id_, &status, flags)) != 0) {
    status_ = WIFSIGNALED(status) ? ExitStatus{.signal = WTERMSIG(status)}
                                  : ExitStatus{.code = WEXITSTATUS(status)};
  }
}

ExitStatus Process::wait() {
  collect(0);
  return status_.value_or(ExitStatus{});
}

std::optional<ExitStatus> Process::wait_for(std::chrono::milliseconds timeout) {
  Countdown countdown{timeout};
  for (collect(WNOHANG); !status_ && !countdown.has_expired(); collect(WNOHANG)) {
    std::this_thread::sleep_for(std::chrono::milliseconds{1});
  }
  return status_;
}

bool Process::was_continued() const {
  siginfo_t change{};
  return waitid(P_PID, static_cast<id_t>(id_), &change, WCONTINUED | WNOHANG) == 0 &&
         change.si_pid != 0;
}

ProcessOutput run_process(ProcessOptions options, const std::string& input) {
  const std::array streams{create_memory_file(), create_memory_file(), create_memory_file()};
  streams[0].write(input);
  lseek(streams[0].number(), 0, SEEK_SET);
  options.input = streams[0].number();
  options.output = streams[1].number();
  options.errors = streams[2].number();
  const auto status = Process{options}.wait();
  return {status, read_file(streams[1].path()), read_file(streams[2].path())};
}

std::optional<std::string> find_program(const std::string& name, const std::string& last_folder) {
  for (const auto& folder :
       split(environment_variable("PATH").value_or("") + ":" + last_folder, ':')) {
    if (const auto path = std::filesystem::path{folder} / name;
        !folder.empty() && access(path.c_str(), X_OK) == 0) {
      return path.string();
    }
  }
  return std::nullopt;
}

ProcessOutput run_self(const std::vector<std::string>& arguments) {
  static BuildWatch build;
  while (true) {
    auto output = run_process({.command = arguments, .is_self = true});
    if (build.check() == BuildWatch::State::untouched) {
      return output;
    }
  }
}

void restore_process_name() {
  prctl(PR_SET_NAME, program_invocation_short_name);
}

void die_with_parent() {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
}

Descriptor init_child_process() {
  die_with_parent();
  restore_process_name();
  Descriptor answer{fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0), "standard output"};
  dup2(STDERR_FILENO, STDOUT_FILENO);
  return answer;
}

}  // namespace gpx::base
