#include "src/harness/app/timeline.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <map>
#include <tuple>
#include <utility>

#include "src/base/os/replace_file.hpp"
#include "src/cli/json.hpp"
#include "src/trace/format/records.hpp"

namespace gpx::bench {
namespace {

constexpr std::size_t timeline_buffer_bytes = std::size_t{1} << 20;

std::string json_string(std::string_view text) {
  return cli::Json(text).dump(-1, ' ', false, cli::Json::error_handler_t::replace);
}

/// Null for a record that has no place on a timeline.
const char* category_of(trace::Kind kind) {
  switch (kind) {
    case trace::Kind::call:
      return "call";
    case trace::Kind::kernel:
      return "kernel";
    case trace::Kind::transfer:
      return "transfer";
    default:
      return nullptr;
  }
}

/// Each arm is a process of the timeline, and each of its threads and queues a track.
class TimelineWriter {
 public:
  explicit TimelineWriter(const base::Descriptor& file) : file_{&file} {}

  void add(const TracedRun& run) {
    ++arm_;
    tracks_.clear();
    add_event(fmt::format(R"("ph":"M","name":"process_name","pid":{},"args":{{"name":{}}})", arm_,
                          json_string(run.label)));
    auto origin = std::numeric_limits<std::int64_t>::max();
    trace::read_traces(run.folder, [&](const trace::Entry& entry) {
      if (category_of(entry.record.kind) != nullptr) {
        origin = std::min(origin, entry.record.start);
      }
    });
    trace::read_traces(run.folder, [&](const trace::Entry& entry) {
      if (category_of(entry.record.kind) != nullptr) {
        add_slice(entry, origin);
      }
    });
  }

  void finish() { file_->write(text_ + "\n]}\n"); }

 private:
  struct Track {
    std::size_t number = 0;
    std::int64_t end = 0;
  };

  Track& track_for(const trace::Entry& entry, bool is_queue) {
    auto& track = tracks_[{entry.process, is_queue, entry.record.lane}];
    if (track.number == 0) {
      track.number = ++track_count_;
      const auto name =
          is_queue ? fmt::format("queue {} of process {}", entry.record.lane, entry.process)
                   : fmt::format("thread {}", entry.record.lane);
      add_event(
          fmt::format(R"("ph":"M","name":"thread_name","pid":{},"tid":{},"args":{{"name":"{}"}})",
                      arm_, track.number, name));
    }
    return track;
  }

  void add_slice(const trace::Entry& entry, std::int64_t origin) {
    const bool is_queue = entry.record.kind != trace::Kind::call;
    auto& track = track_for(entry, is_queue);
    auto start = entry.record.start - origin;
    if (is_queue) {
      // The two clocks are tied anew for each command, and a viewer drops slices that overlap.
      start = std::max(start, track.end);
      track.end = start + entry.record.value;
    }
    add_event(fmt::format(
        R"("ph":"X","cat":"{}","name":{},"pid":{},"tid":{},"ts":{:.3f},"dur":{:.3f})",
        category_of(entry.record.kind), json_string(entry.subject), arm_, track.number,
        static_cast<double>(start) / 1e3, static_cast<double>(entry.record.value) / 1e3));
  }

  void add_event(const std::string& members) {
    text_ += fmt::format("{}\n{{{}}}", std::exchange(separator_, ","), members);
    if (text_.size() > timeline_buffer_bytes) {
      file_->write(text_);
      text_.clear();
    }
  }

  const base::Descriptor* file_;
  std::string text_ = R"({"displayTimeUnit":"ns","traceEvents":[)";
  const char* separator_ = "";
  std::size_t arm_ = 0;
  std::size_t track_count_ =
      1000;  ///< Above any arm's number, which a viewer takes for a thread's.
  std::map<std::tuple<std::uint64_t, bool, std::uint32_t>, Track> tracks_;
};

}  // namespace

void write_timeline(const std::filesystem::path& path, const std::vector<TracedRun>& runs) {
  base::replace_file(path, [&](const base::Descriptor& file) {
    TimelineWriter writer{file};
    for (const auto& run : runs) {
      writer.add(run);
    }
    writer.finish();
  });
}

}  // namespace gpx::bench
