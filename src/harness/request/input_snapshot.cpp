#include "src/harness/request/input_snapshot.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <gpx/error.hpp>

#include "src/base/os/files.hpp"
#include "src/base/text.hpp"

namespace gpx::bench {

InputSnapshot::InputSnapshot(const std::string& name, const std::function<std::size_t()>& max_bytes)
    : label_{name == "-" ? "standard input" : base::quote(name)},
      file_{name == "-" ? base::Descriptor{dup(STDIN_FILENO), label_}
                        : base::open_file(name, O_RDONLY)} {
  // Files in /proc have a size of 0, and standard input may have been read in part.
  const bool has_known_size =
      file_.is_regular_file() && file_.size() != 0 && lseek(file_.number(), 0, SEEK_CUR) == 0;
  const bool is_small = has_known_size && file_.size() <= base::max_file_bytes;
  const auto limit = is_small ? base::max_file_bytes : max_bytes();

  bool fits = !has_known_size || file_.size() <= limit;
  if (has_known_size && !is_small) {
    written_at_ = std::filesystem::last_write_time(file_.path());
  } else {
    auto copy = base::create_scratch_file();
    fits = base::copy_rest(file_, copy, limit);
    file_ = std::move(copy);
  }
  if (!fits) {
    throw InvalidArgument{
        fmt::format("{} is larger than the limit of {}", label_, base::format_bytes(limit))};
  }
  file_.let_children_inherit();
}

bool InputSnapshot::has_changed() const {
  return written_at_ && std::filesystem::last_write_time(file_.path()) != *written_at_;
}

}  // namespace gpx::bench
