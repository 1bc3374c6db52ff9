#include "workloads/sha256/file_stream.hpp"

#include <fcntl.h>

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <utility>

#include "src/base/os/files.hpp"
#include "src/base/os/mapped_range.hpp"
#include "src/base/parallel.hpp"
#include "src/base/text.hpp"
#include "src/base/uncached_copy.hpp"
#include "workloads/sha256/jobs.hpp"

namespace gpx::workloads::sha256 {
namespace {

constexpr std::size_t max_stages = 16;
constexpr std::size_t max_device_bytes = std::size_t{256} << 20;
/// The size of one upload. With smaller ones, threads wait for each other inside the runtime.
constexpr std::size_t window_bytes = std::size_t{4} << 20;

/// Hands a pass's chunks out to threads, and can make them deliver their results in file order.
class ChunkDispatcher {
 public:
  explicit ChunkDispatcher(const Chunking& chunking)
      : chunking_{&chunking}, next_{chunking.first()} {}

  /// The next chunk. It is empty at the end of the file, or if a thread has failed.
  Chunk take() {
    const std::scoped_lock lock{mutex_};
    return is_abandoned_ ? Chunk{} : std::exchange(next_, chunking_->after(next_));
  }

  /// Calls `hand_in` once that has been done for all earlier chunks, unless a thread gives up.
  void in_turn(const Chunk& chunk, const auto& hand_in) {
    std::unique_lock lock{mutex_};
    changed_.wait(lock, [&] { return is_abandoned_ || handed_in_ == chunk.offset; });
    if (!is_abandoned_) {
      hand_in();
      handed_in_ += chunk.bytes;
      changed_.notify_all();
    }
  }

  void abandon() {
    const std::scoped_lock lock{mutex_};
    is_abandoned_ = true;
    changed_.notify_all();
  }

 private:
  const Chunking* chunking_;
  std::mutex mutex_;
  std::condition_variable changed_;
  Chunk next_;
  std::size_t handed_in_ = 0;
  bool is_abandoned_ = false;
};

base::Descriptor open_input(const bench::File& file) {
  return base::open_file(file.path, O_RDONLY, base::quote(file.name));
}

}  // namespace

FileStream::FileStream(const bench::Setup& setup, std::size_t budget)
    : file_{open_input(setup.options.file("input"))},
      chunking_{setup.parameters.number("input_bytes"), setup.parameters.number("message_size"),
                budget} {
  const auto& device = setup.device;
  const auto first = chunking_.first();
  if (first.whole_messages != 0) {
    hasher_.emplace(device, setup.language, setup.variant, chunking_.message_size);
  }
  if (chunking_.splits_messages() || chunking_.input_bytes % chunking_.message_size != 0) {
    piece_hasher_.emplace(device, setup.language);
  }

  const auto digest_bytes = std::max<std::size_t>(first.digests(), 1) * sizeof(Digest);
  // The pieces of one message must follow each other, and share the state in its digest.
  const auto stages = chunking_.splits_messages()
                          ? 1
                          : std::min({base::host_threads(), max_stages, max_device_bytes / budget});
  for (auto chunk = first; chunk.bytes != 0 && stages_.size() < stages;
       chunk = chunking_.after(chunk)) {
    stages_.push_back(
        {.queue = device.create_queue(),
         .windows = device.create_host_buffer(std::min(first.bytes, 2 * window_bytes)),
         .host_digests = device.create_host_buffer(digest_bytes),
         .data = device.create_buffer(first.bytes + overread),
         .digests = device.create_buffer(digest_bytes)});
    stages_.back().queue.fill(stages_.back().data, std::uint8_t{0xff});
  }
}

bench::Values FileStream::describe() const {
  if (hasher_) {
    return hasher_->describe(chunking_.first().whole_messages);
  }
  return piece_hasher_ ? piece_hasher_->describe() : bench::Values{};
}

void FileStream::poison() {
  for (const auto& stage : stages_) {
    stage.queue.fill(stage.digests, poison_word);
    stage.queue.finish();
    std::ranges::fill(stage.host_digests.as<std::uint32_t>(), poison_word);
  }
}

void FileStream::read(const Chunk& chunk, std::span<std::byte> bytes) const {
  base::parallel_for(chunk.bytes, window_bytes, [&](std::size_t begin, std::size_t end) {
    file_.read_at(chunk.offset + begin, bytes.subspan(begin, end - begin));
  });
}

/// `pread` would leave the window in this core's cache, from where the bus takes it more slowly.
void FileStream::upload(const Stage& stage, const Chunk& chunk) const {
  const base::MappedRange mapped{file_, chunk.offset, chunk.bytes};
  for (std::size_t at = 0; at < chunk.bytes; at += window_bytes) {
    const auto window =
        stage.windows.slice(at % (2 * window_bytes), std::min(window_bytes, chunk.bytes - at));
    base::copy_uncached(mapped.bytes().subspan(at, window.size()), window.bytes());
    // This frees the other window, which has been on the bus meanwhile.
    stage.queue.finish();
    stage.queue.write_async(stage.data.slice(at), window);
    stage.queue.flush();
  }
}

void FileStream::hash_on_device(const Stage& stage, const Chunk& chunk) const {
  const auto& queue = stage.queue;
  if (hasher_) {
    hasher_->hash(queue, stage.data, chunk.whole_messages, stage.digests);
  }
  if (piece_hasher_ && chunk.piece.length != 0) {
    piece_hasher_->hash(queue, stage.data, chunk, stage.digests);
  }
  queue.read_async(stage.digests, stage.host_digests.slice(0, chunk.digests() * sizeof(Digest)));
  queue.finish();
}

void FileStream::hash(Order order, const Sink& sink) {
  ChunkDispatcher dispatcher{chunking_};
  const auto run_stage = [&](const Stage& stage) {
    for (auto chunk = dispatcher.take(); chunk.bytes != 0; chunk = dispatcher.take()) {
      upload(stage, chunk);
      hash_on_device(stage, chunk);
      const auto hand_in = [&] {
        sink(chunk, stage.host_digests.as<Digest>().first(chunk.digests()));
      };
      order == Order::any ? hand_in() : dispatcher.in_turn(chunk, hand_in);
    }
  };
  base::on_threads(stages_.size(), [&](std::size_t index) {
    try {
      run_stage(stages_[index]);
    } catch (...) {
      dispatcher.abandon();
      throw;
    }
  });
}

}  // namespace gpx::workloads::sha256
