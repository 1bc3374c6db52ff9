#include <fmt/format.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>

#include <gpx/discovery.hpp>
#include <gpx/error.hpp>

#include "src/base/opencl_drivers.hpp"
#include "src/base/selector.hpp"
#include "src/base/text.hpp"
#include "src/cli/exit_status.hpp"
#include "src/cli/flags.hpp"

namespace gpx::exec {
namespace {

constexpr const char* usage =
    "Usage: gpx-exec [OPTION...] [--] PROGRAM [ARG...]\n\n"
    "Runs an unchanged OpenCL program with gpx as its only platform.\n"
    "The exit status is the program's.";

const auto flags = cli::with_help(
    {{"device", "LIST", "the devices that the program sees, as BACKEND[:WHICH] (default: hip)"}});

/// The position of the program's name. All from there on is the program's, whatever it looks like.
std::size_t program_position(const std::vector<std::string>& arguments) {
  std::size_t at = 0;
  while (at < arguments.size() && arguments[at].starts_with('-')) {
    if (arguments[at] == "--") {
      return at + 1;
    }
    at += arguments[at] == "--device" ? 2U : 1U;
  }
  return std::min(at, arguments.size());
}

void check_devices(const cli::ParsedFlags& parsed) {
  if (parsed.has("device")) {
    base::select_devices(parsed.list("device"), query_backend);
    return;
  }
  try {
    base::select_device(query_backend("hip"), "");
  } catch (const NoDevice& error) {
    throw NoDevice{fmt::format("{}; --device opencl runs the program on OpenCL", error.what())};
  }
}

/// Throws if the program cannot run as asked.
int check_command_line(const std::vector<std::string>& options, bool has_program) {
  const auto parsed = cli::parse_flags(options, flags);
  if (cli::answer_help(parsed, usage, flags)) {
    return 0;
  }
  if (!has_program) {
    throw InvalidArgument{"no program is given; see --help"};
  }
  if (const auto driver = base::own_opencl_driver(); !std::filesystem::exists(driver)) {
    throw NoDevice{fmt::format("{} is missing; reinstall gpx", base::quote(driver.string()))};
  }
  check_devices(parsed);
  return 0;
}

/// Runs `body` in a child, and returns its exit status. A runtime that starts changes signals,
/// descriptors and the environment, and the program must inherit none of that.
int run_apart(const std::function<int()>& body) {
  // The child's status is lost where SIGCHLD is ignored.
  const auto previous = std::signal(SIGCHLD, SIG_DFL);
  const auto child = fork();
  if (child == 0) {
    _exit(cli::run_main(body));
  }
  int status = 0;
  const bool has_exited = child > 0 && waitpid(child, &status, 0) == child && WIFEXITED(status);
  std::ignore = std::signal(SIGCHLD, previous);
  if (!has_exited) {
    cli::print_note("the runtime crashed while it listed its devices; try gpx-info");
    return cli::exit_status_of(cli::Outcome::runtime_failure);
  }
  return WEXITSTATUS(status);
}

void show_only_gpx(const std::string& devices) {
  setenv("GPX_OPENCL_VENDORS", base::opencl_vendors().c_str(), 1);
  setenv("GPX_ICD_DEVICES", devices.c_str(), 1);
  for (const auto& entry : base::environment_for_only(base::own_opencl_driver())) {
    setenv(std::string{base::before(entry, "=")}.c_str(),
           std::string{base::after(entry, "=")}.c_str(), 1);
  }
}

int run(int count, char** words) {
  const std::vector<std::string> arguments{words + 1, words + count};
  const auto position = program_position(arguments);
  const std::vector<std::string> options{words + 1, words + 1 + position};
  char** const command = words + 1 + position;
  if (const int status =
          run_apart([&] { return check_command_line(options, *command != nullptr); })) {
    return status;
  }
  const auto parsed = cli::parse_flags(options, flags);
  if (parsed.has("help") || parsed.has("version")) {
    return 0;
  }
  show_only_gpx(parsed.value("device").value_or("hip"));
  execvp(*command, command);
  const int error = errno;
  cli::print_note(fmt::format("cannot run {}: {}", base::quote(*command), std::strerror(error)));
  return error == ENOENT ? 127 : 126;  // As a shell has it.
}

}  // namespace
}  // namespace gpx::exec

int main(int argc, char** argv) {
  return gpx::exec::run(argc, argv);
}
