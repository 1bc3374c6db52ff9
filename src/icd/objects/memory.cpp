#include "src/icd/objects/memory.hpp"

namespace gpx::icd {

Memory::Memory(std::shared_ptr<Context> context, MemoryDescription description)
    : context_{std::move(context)}, description_{std::move(description)} {}

Memory::~Memory() {
  for (const auto place : holders_) {
    context_->devices()[place]->used_bytes() -= description_.bytes;
  }
  // The library keeps pinned memory for the work of one device, but another may be using it.
  if (pinned_ && context_->devices().size() > 1) {
    after_issued_work(context_.get(), [kept = std::move(pinned_)] {});
  }
}

void Memory::add_map(const void* pointer, const Mapped& mapped) {
  const std::scoped_lock lock{mutex_};
  maps_.emplace(pointer, mapped);
}

std::optional<Memory::Mapped> Memory::take_map(const void* pointer) {
  const std::scoped_lock lock{mutex_};
  const auto [first, end] = maps_.equal_range(pointer);
  if (first == end) {
    return std::nullopt;
  }
  return maps_.extract(first).mapped();
}

cl_uint Memory::map_count() const {
  const std::scoped_lock lock{mutex_};
  return static_cast<cl_uint>(maps_.size());
}

std::byte* Memory::host_copy() {
  if (description_.host_pointer != nullptr) {
    return description_.host_pointer;
  }
  const std::scoped_lock lock{mutex_};
  if (!pinned_) {
    pinned_ = context_->opened(0).create_host_buffer(description_.bytes);
  }
  return pinned_.bytes().data();
}

void Memory::count_copy(Place place) {
  const std::scoped_lock lock{mutex_};
  holders_.push_back(place);
  context_->devices()[place]->used_bytes() += description_.bytes;
}

}  // namespace gpx::icd
