#include "src/harness/measure/progress.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdio>
#include <tuple>
#include <utility>

#include "src/base/text.hpp"

namespace gpx::bench {
namespace {

constexpr const char* erase_line = "\r\033[K";

void put(const std::string& text) {
  std::ignore = std::fputs(text.c_str(), stderr);
}

}  // namespace

Progress::Progress(std::size_t cases, std::size_t blocks)
    : cases_{cases}, blocks_{blocks}, is_terminal_{isatty(STDERR_FILENO) != 0} {}

Progress::~Progress() {
  if (is_terminal_) {
    put(erase_line);
  }
}

void Progress::show(const std::string& case_name, std::size_t case_index, std::size_t block) {
  const auto line = fmt::format("[{}/{}] {}", case_index + 1, cases_, base::one_line(case_name));
  if (is_terminal_) {
    put(fmt::format("{}{:.60}, block {} of {}", erase_line, line, block + 1, blocks_));
  } else if (cases_ > 1 && block == 0) {
    put(line + "\n");
  } else if (cases_ > 1 && std::exchange(last_block_, block) != block) {
    put(fmt::format("block {} of {}\n", block + 1, blocks_));
  }
}

}  // namespace gpx::bench
