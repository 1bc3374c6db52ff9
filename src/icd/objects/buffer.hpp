#pragma once

#include "src/icd/objects/memory.hpp"
#include "src/icd/objects/residency.hpp"

namespace gpx::icd {

class Buffer final : public Memory {
 public:
  /// `contents` is null, or what the buffer starts as.
  Buffer(std::shared_ptr<Context> context, MemoryDescription description,
         const std::byte* contents = nullptr);

  [[nodiscard]] std::size_t size() const { return description().bytes; }
  /// The buffer that owns the memory: a sub-buffer's parent, or this one.
  [[nodiscard]] Buffer& whole();
  [[nodiscard]] gpx::Buffer on(Place place);

  void claim(Place place, bool writes) override;
  std::byte* mapped_address(const Box& box) override;
  Work mapped_transfer(Place place, Direction direction, const Box& box) override;

  /// Moves the bytes from `offset` on between the device and `host`.
  [[nodiscard]] Work transfer(Place place, Direction direction, std::size_t offset,
                              std::span<std::byte> host);

 private:
  std::mutex copies_mutex_;
  std::vector<gpx::Buffer> copies_;  ///< By place.
  Residency residency_;
};

}  // namespace gpx::icd
