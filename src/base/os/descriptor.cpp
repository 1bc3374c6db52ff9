#include "src/base/os/descriptor.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include <gpx/error.hpp>

namespace gpx::base {
namespace {

[[noreturn]] void fail(std::string_view action, const std::string& name) {
  throw InvalidArgument{fmt::format("cannot {} {}: {}", action, name, last_system_error())};
}

struct stat status_of(int number, const std::string& name) {
  struct stat status{};
  if (fstat(number, &status) != 0) {
    fail("examine", name);
  }
  return status;
}

/// Repeats a `read` or `write` until it has an answer. Another program may have made a shared pipe
/// or terminal non-blocking.
ssize_t when_ready(pollfd awaited, const auto& transfer) {
  while (true) {
    const auto count = TEMP_FAILURE_RETRY(transfer());
    if (count >= 0 || errno != EAGAIN) {
      return count;
    }
    poll(&awaited, 1, -1);
  }
}

}  // namespace

std::string last_system_error() {
  return std::generic_category().message(errno);
}

Descriptor::~Descriptor() {
  if (number_ >= 0) {
    close(number_);
  }
}

bool Descriptor::is_regular_file() const {
  return S_ISREG(status_of(number_, name_).st_mode);
}

std::size_t Descriptor::size() const {
  return static_cast<std::size_t>(status_of(number_, name_).st_size);
}

void Descriptor::let_children_inherit() const {
  fcntl(number_, F_SETFD, 0);
}

std::size_t Descriptor::read_some(std::span<char> into) const {
  const auto count =
      when_ready({number_, POLLIN, 0}, [&] { return read(number_, into.data(), into.size()); });
  if (count < 0) {
    fail("read", name_);
  }
  return static_cast<std::size_t>(count);
}

void Descriptor::read_at(std::size_t offset, std::span<std::byte> into) const {
  while (!into.empty()) {
    const auto count =
        TEMP_FAILURE_RETRY(pread(number_, into.data(), into.size(), static_cast<off_t>(offset)));
    if (count < 0) {
      fail("read", name_);
    }
    if (count == 0) {
      throw InvalidArgument{fmt::format("cannot read {}: it shrank while it was read", name_)};
    }
    offset += static_cast<std::size_t>(count);
    into = into.subspan(static_cast<std::size_t>(count));
  }
}

void Descriptor::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const auto count = when_ready({number_, POLLOUT, 0},
                                  [&] { return ::write(number_, bytes.data(), bytes.size()); });
    if (count < 0) {
      fail("write", name_);
    }
    bytes.remove_prefix(static_cast<std::size_t>(count));
  }
}

}  // namespace gpx::base
