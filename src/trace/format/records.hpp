#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <string_view>

/// A trace file is what one process did. It is a run of chunks, each with records up to one of the
/// kind `end`. The hooks write them through a shared mapping, so a crash loses none. The files last
/// only as long as one `gpx-run`, so the format may change at will.
namespace gpx::trace {

inline constexpr std::size_t chunk_bytes = std::size_t{256} << 10;
inline constexpr std::size_t max_text_bytes = std::size_t{16} << 10;
/// A file's name is the process id, a dash, any letters, and this.
inline constexpr const char* trace_extension = ".trace";

/// Beside a binary, the report of NVIDIA's assembler has this after the binary's name.
inline constexpr const char* report_extension = ".log";

enum class Kind : std::uint32_t {
  end,
  name,      ///< The text is that of `subject`, in the records that follow.
  call,      ///< Of the API, on the thread `lane`, for `value` ns.
  build,     ///< The host spent `value` ns on a program.
  launch,    ///< Of `value` work-items.
  kernel,    ///< It ran on the queue `lane` for `value` ns.
  transfer,  ///< The same for any command that moves or fills memory.
  watching,  ///< The hooks took `value` ns of their own.
  /// Of a kernel's first launch, which takes `value` bytes of local memory. The text's lines are
  /// the file of its binary, its group size, and its options.
  binary,
  verdict,  ///< `lane` is the Verdict on launch `value` of the kernel, and the text says why.
  problem,  ///< The text says what the hooks could not do.
  lost,     ///< The file could not grow, so later records are missing.
};

enum class Verdict : std::uint32_t { recorded, same, doubtful, differs, unstable, unchecked };

struct Record {
  Kind kind = Kind::end;
  std::uint32_t subject = 0;  ///< The number of a kernel's or a call's name.
  std::uint32_t lane = 0;
  std::uint32_t text_bytes = 0;  ///< The text follows, padded to whole records.
  std::int64_t start = 0;        ///< By `now`.
  std::int64_t value = 0;

  [[nodiscard]] std::size_t stored_bytes() const {
    return sizeof(Record) * (1 + ((text_bytes + sizeof(Record) - 1) / sizeof(Record)));
  }
};

/// In ns, on a clock that all processes share.
inline std::int64_t now() {
  return std::chrono::nanoseconds{std::chrono::steady_clock::now().time_since_epoch()}.count();
}

struct Entry {
  Record record;
  std::uint64_t process = 0;
  std::string_view subject;
  std::string_view text;
};

/// Calls `visit` for each record of every process in the folder, holding one chunk at a time.
/// Returns the number of processes.
std::size_t read_traces(const std::filesystem::path& folder,
                        const std::function<void(const Entry&)>& visit);

}  // namespace gpx::trace
