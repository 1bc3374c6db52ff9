#include "src/trace/hooks/log.hpp"

#include <fcntl.h>
#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

#include <atomic>
#include <cstring>
#include <map>
#include <mutex>
#include <utility>

#include "src/base/os/descriptor.hpp"
#include "src/trace/hooks/runtime.hpp"

namespace gpx::trace {
namespace {

std::atomic<bool> is_forked{false};

class LogFile {
 public:
  void create() {
    const auto process = std::to_string(getpid());
    path_ = settings().folder / (process + "-" + std::to_string(now()) + trace_extension);
    map_next_chunk();
  }

  void append(Record record, std::string_view text) {
    text = text.substr(0, max_text_bytes);
    record.text_bytes = static_cast<std::uint32_t>(text.size());
    const std::scoped_lock lock{mutex_};
    // Each chunk keeps room for one more record, which says if there is no next one.
    if (chunk_ != nullptr && used_ + record.stored_bytes() + sizeof(Record) > chunk_bytes) {
      map_next_chunk();
    }
    if (chunk_ != nullptr) {
      store(record, text);
    }
  }

 private:
  /// The kind goes in last, so that a crash leaves no half of a record.
  void store(Record record, std::string_view text) {
    const auto kind = std::exchange(record.kind, Kind::end);
    auto* const place = chunk_ + used_;
    std::memcpy(place, &record, sizeof(record));
    text.copy(place + sizeof(record), text.size());
    std::atomic_signal_fence(std::memory_order_release);
    std::memcpy(place, &kind, sizeof(kind));
    used_ += record.stored_bytes();
  }

  /// It keeps no descriptor, since some programs close all that they did not open.
  void map_next_chunk() {
    const base::Descriptor file{open(path_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600), path_};
    // Without room on disk, a write to the mapping would end the program.
    void* next = posix_fallocate(file.number(), file_bytes_, chunk_bytes) == 0
                     ? mmap(nullptr, chunk_bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file.number(),
                            file_bytes_)
                     : MAP_FAILED;
    if (chunk_ != nullptr && next == MAP_FAILED) {
      store({.kind = Kind::lost}, {});
    }
    if (chunk_ != nullptr) {
      munmap(chunk_, chunk_bytes);
    }
    chunk_ = next != MAP_FAILED ? static_cast<char*>(next) : nullptr;
    used_ = 0;
    file_bytes_ += static_cast<off_t>(chunk_bytes);
  }

  std::string path_;
  std::mutex mutex_;
  char* chunk_ = nullptr;
  std::size_t used_ = 0;
  off_t file_bytes_ = 0;
};

struct Subjects {
  std::mutex mutex;
  std::map<std::string, std::uint32_t, std::less<>> numbers;
};

}  // namespace

void start_log() {
  pthread_atfork(nullptr, nullptr, [] { is_forked = true; });
  lasting<LogFile>().create();
}

bool is_logging() {
  return !is_forked;
}

void write_record(Record record, std::string_view text) noexcept {
  if (is_logging()) {
    lasting<LogFile>().append(record, text);
  }
}

std::uint32_t subject_for(std::string_view name) {
  auto& [mutex, numbers] = lasting<Subjects>();
  const std::scoped_lock lock{mutex};
  if (const auto known = numbers.find(name); known != numbers.end()) {
    return known->second;
  }
  const auto number = static_cast<std::uint32_t>(numbers.size() + 1);
  numbers.emplace(name, number);
  write_record({.kind = Kind::name, .subject = number}, name);
  return number;
}

}  // namespace gpx::trace
