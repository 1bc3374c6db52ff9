#include "src/base/os/mapped_range.hpp"

#include <fmt/format.h>
#include <sys/mman.h>
#include <unistd.h>

#include <array>

#include <gpx/error.hpp>

namespace gpx::base {

MappedRange::MappedRange(const Descriptor& file, std::size_t offset, std::size_t bytes)
    : lead_{offset % static_cast<std::size_t>(sysconf(_SC_PAGESIZE))} {
  // Unlike the mapping, a read tells if the file has shrunk.
  std::array<std::byte, 1> last{};
  file.read_at(offset + bytes - 1, last);
  auto* const start = mmap(nullptr, lead_ + bytes, PROT_READ, MAP_PRIVATE | MAP_POPULATE,
                           file.number(), static_cast<off_t>(offset - lead_));
  if (start == MAP_FAILED) {
    throw InvalidArgument{fmt::format("cannot map {}: {}", file.name(), last_system_error())};
  }
  pages_ = {static_cast<std::byte*>(start), lead_ + bytes};
}

MappedRange::~MappedRange() {
  munmap(pages_.data(), pages_.size());
}

}  // namespace gpx::base
