#include "workloads/sha256/file_stream.hpp"

#include <fcntl.h>

#include <algorithm>

#include "support/files.hpp"
#include "support/text.hpp"
#include "workloads/parallel.hpp"
#include "workloads/sha256/jobs.hpp"

namespace gpx::workloads::sha256 {
namespace {

constexpr std::size_t most_stages = 3;
constexpr std::size_t bytes_worth_a_thread = std::size_t{2} << 20;

support::Descriptor open_input(const bench::File& file) {
  return support::open_file(file.path, O_RDONLY, support::quote(file.name));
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
  for (auto chunk = first; chunk.bytes != 0 && stages_.size() < most_stages;
       chunk = chunking_.after(chunk)) {
    // The pieces of one message must follow each other, and share the state in its digest.
    const bool shares = chunking_.splits_messages() && !stages_.empty();
    stages_.push_back(
        {.queue = shares ? stages_.front().queue : device.create_queue(),
         .host_data = device.create_host_buffer(first.bytes),
         .host_digests = device.create_host_buffer(digest_bytes),
         .data = device.create_buffer(first.bytes + overread),
         .digests = shares ? stages_.front().digests : device.create_buffer(digest_bytes),
         .in_flight = {},
         .done = {}});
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

void FileStream::start(Stage& stage, const Chunk& chunk) {
  const auto bytes = stage.host_data.slice(0, chunk.bytes);
  // One thread copies out of the page cache far slower than the bus takes it.
  parallel_for(chunk.bytes, bytes_worth_a_thread, [&](std::size_t begin, std::size_t end) {
    file_.read_at(chunk.offset + begin, bytes.bytes().subspan(begin, end - begin));
  });
  const auto& queue = stage.queue;
  stage.done = queue.submit([&] {
    queue.write_async(stage.data, bytes);
    if (hasher_) {
      const auto size = chunking_.message_size;
      hasher_->hash(queue, stage.data, {size, size, chunk.whole_messages}, stage.digests);
    }
    if (piece_hasher_ && chunk.piece.length != 0) {
      piece_hasher_->hash(queue, stage.data, chunk, stage.digests);
    }
    queue.read_async(stage.digests, stage.host_digests.slice(0, chunk.digests() * sizeof(Digest)));
  });
  stage.in_flight = chunk;
}

void FileStream::collect(Stage& stage, const Sink& sink) {
  if (const auto chunk = std::exchange(stage.in_flight, std::nullopt)) {
    stage.done.wait();
    sink(*chunk, stage.host_data.bytes().first(chunk->bytes),
         stage.host_digests.as<Digest>().first(chunk->digests()));
  }
}

void FileStream::hash(const Sink& sink) {
  std::size_t turn = 0;
  for (auto chunk = chunking_.first(); chunk.bytes != 0; chunk = chunking_.after(chunk)) {
    auto& stage = stages_[turn++ % stages_.size()];
    collect(stage, sink);
    start(stage, chunk);
  }
  for (std::size_t left = stages_.size(); left > 0; --left) {
    collect(stages_[turn++ % stages_.size()], sink);
  }
}

}  // namespace gpx::workloads::sha256
