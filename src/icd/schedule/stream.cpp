#include "src/icd/schedule/stream.hpp"

#include <mutex>
#include <vector>

#include "src/icd/refusal.hpp"
#include "src/icd/schedule/exit.hpp"

namespace gpx::icd {
namespace {

struct OpenStreams {
  std::mutex mutex;
  std::vector<std::weak_ptr<Stream>> all;
};

OpenStreams& open_streams() {
  static auto* const streams = new OpenStreams;
  return *streams;
}

std::vector<std::shared_ptr<Stream>> busy_streams() {
  std::vector<std::shared_ptr<Stream>> streams;
  {
    const std::scoped_lock lock{open_streams().mutex};
    for (const auto& stream : open_streams().all) {
      streams.push_back(stream.lock());
    }
  }
  std::erase_if(streams, [](const auto& stream) { return !stream || stream->is_idle(); });
  return streams;
}

/// Calls its action when the last of its owners lets go.
struct LastOwnerActs {
  explicit LastOwnerActs(std::function<void()> given) : action{std::move(given)} {}
  LastOwnerActs(const LastOwnerActs&) = delete;
  LastOwnerActs& operator=(const LastOwnerActs&) = delete;
  ~LastOwnerActs() {
    try {
      action();
    } catch (...) {
      code_of_exception("a destructor callback");
    }
  }

  std::function<void()> action;
};

}  // namespace

std::shared_ptr<Stream> Stream::open(const Context& context, gpx::Queue queue) {
  auto stream = std::make_shared<Stream>(&context, std::move(queue));
  const std::scoped_lock lock{open_streams().mutex};
  std::erase_if(open_streams().all, [](const auto& other) { return other.expired(); });
  open_streams().all.push_back(stream);
  return stream;
}

void Stream::close(const std::shared_ptr<Stream>& stream) noexcept {
  try {
    if (!stream->is_idle() && !runtime_may_be_gone()) {
      stream->queue_.marker().on_complete([stream](const std::exception_ptr& /*error*/) {});
    }
  } catch (...) {
    code_of_exception("releasing a queue");
  }
}

// Static destructors often flush or finish a queue, after the exit handler has done so for them.
void Stream::flush() const {
  if (!runtime_may_be_gone()) {
    queue_.flush();
  }
}

void Stream::finish_within(std::chrono::nanoseconds timeout) {
  if (const auto issued = issued_.load(); queue_.marker().wait_for(timeout)) {
    finished_ = issued;
  }
}

void Stream::finish() {
  if (runtime_may_be_gone() && is_idle()) {
    return;
  }
  require_runtime();
  const auto issued = issued_.load();
  queue_.finish();
  // A slower thread may store an older number, which only costs a needless marker.
  finished_ = issued;
}

void after_issued_work(const Context* context, std::function<void()> action) noexcept {
  try {
    if (runtime_may_be_gone()) {
      return;
    }
    const auto last = std::make_shared<LastOwnerActs>(std::move(action));
    for (const auto& stream : busy_streams()) {
      if (stream->belongs_to(context)) {
        stream->queue().marker().on_complete([last](const std::exception_ptr& /*error*/) {});
      }
    }
  } catch (...) {
    code_of_exception("releasing an object");
  }
}

void wait_for_all_streams(std::chrono::nanoseconds timeout) noexcept {
  const auto deadline = std::chrono::steady_clock::now() + timeout;
  try {
    for (const auto& stream : busy_streams()) {
      stream->finish_within(deadline - std::chrono::steady_clock::now());
    }
  } catch (...) {
    code_of_exception("exit");
  }
}

}  // namespace gpx::icd
