// A plain OpenCL program. Each argument is a step, as NAME or NAME=VALUE.
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <string>
#include <vector>

#include "tests/app/subject/work.hpp"

namespace {

/// Adds this process to the file, and hangs if it is then at least the `count`th.
void hang_in_run(const std::string& file, int count) {
  std::ofstream{file, std::ios::app} << getpid() << '\n';
  std::ifstream runs{file};
  for (std::string line; std::getline(runs, line);) {
    --count;
  }
  if (count <= 0) {
    pause();
  }
}

bool misbehave(const std::string& name, const std::string& value) {
  if (name == "exit") {
    std::exit(std::stoi(value));
  } else if (name == "crash") {
    const rlimit no_core{};
    setrlimit(RLIMIT_CORE, &no_core);
    std::abort();
  } else if (name == "hang") {
    hang_in_run(value.substr(2), value.front() - '0');
  } else if (name == "fork") {
    // The child runs the exit handlers that it has inherited.
    if (fork() == 0) {
      std::exit(0);
    }
    wait(nullptr);
  } else if (name == "say") {
    std::cout << value << " on standard output\n";
    std::cerr << value << " on standard error\n";
  } else {
    return false;
  }
  return true;
}

}  // namespace

int main(int count, char** words) {
  std::cout << std::unitbuf;
  for (const auto& step : std::vector<std::string>{words + 1, words + count}) {
    const auto mark = step.find('=');
    const auto name = step.substr(0, mark);
    const auto value = mark != std::string::npos ? step.substr(mark + 1) : "";
    if (!misbehave(name, value) && !subject::do_work(name, value)) {
      std::cout << "argument <" << step << ">\n";
    }
  }
}
