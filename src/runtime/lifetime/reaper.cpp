#include "src/runtime/lifetime/reaper.hpp"

#include <algorithm>
#include <tuple>

#include <gpx/error.hpp>

#include "src/runtime/lifetime/process_exit.hpp"

namespace gpx::detail {
namespace {

using Clock = std::chrono::steady_clock;

bool ends_by(backend::Event& fence, Clock::time_point deadline) {
  try {
    return wait_until(fence, deadline);
  } catch (const Error&) {
    // Either the work failed, which its queue reports, or only the status query did.
    try {
      fence.wait();
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): work that failed has ended too.
    }
    return true;
  }
}

std::shared_ptr<backend::Event> fence_or_finish(Timeline& timeline) {
  try {
    return timeline.fence();
  } catch (const Error&) {
    try {
      timeline.finish();
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): a lost device runs nothing more.
    }
    return nullptr;
  }
}

}  // namespace

void Reaper::watch(std::shared_ptr<Timeline> timeline) {
  const std::scoped_lock lock{mutex_};
  timelines_.push_back(std::move(timeline));
}

void Reaper::close(const std::shared_ptr<Timeline>& timeline) noexcept {
  if (process_is_exiting()) {
    return;
  }
  const std::scoped_lock lock{mutex_};
  // Whatever is retired later stands behind this entry, and so waits for this queue too.
  add(timeline, 0);
  std::erase(timelines_, timeline);
}

void Reaper::retire(std::unique_ptr<backend::Interface> object, std::size_t bytes) noexcept {
  if (!object || process_is_exiting()) {
    leak_on_purpose(object.release());
    return;
  }
  const std::scoped_lock lock{mutex_};
  add(std::move(object), bytes);
}

void Reaper::add(std::shared_ptr<void> object, std::size_t bytes) {
  Fences fences;
  for (const auto& timeline : timelines_) {
    if (auto fence = fence_or_finish(*timeline)) {
      fences.push_back(std::move(fence));
    }
  }
  retired_.push_back({std::move(object), bytes, std::move(fences)});
  retired_bytes_ += bytes;
  destroy_unused();
}

void Reaper::destroy_unused() {
  const auto has_ended = [](const auto& fence) { return ends_by(*fence, {}); };
  while (!retired_.empty() && std::ranges::all_of(retired_.front().fences, has_ended)) {
    const auto bytes = retired_.front().bytes;
    retired_.pop_front();
    retired_bytes_ -= bytes;
    freed_bytes_ += bytes;
  }
}

std::size_t Reaper::sweep() noexcept {
  const std::scoped_lock lock{mutex_};
  destroy_unused();
  return retired_bytes_;
}

void Reaper::sweep_if_idle() noexcept {
  const std::scoped_lock lock{mutex_};
  if (std::ranges::all_of(timelines_, &Timeline::is_idle)) {
    destroy_unused();
  }
}

bool Reaper::drain(Clock::time_point deadline) noexcept {
  Fences fences;
  {
    const std::scoped_lock lock{mutex_};
    for (const auto& retired : retired_) {
      fences.insert(fences.end(), retired.fences.begin(), retired.fences.end());
    }
  }
  const bool ended =
      std::ranges::all_of(fences, [&](const auto& fence) { return ends_by(*fence, deadline); });
  sweep();
  return ended;
}

}  // namespace gpx::detail
