#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <optional>

#include "src/icd/objects/context.hpp"

namespace gpx::icd {

class Buffer;

/// Queues a command's work.
using Work = std::function<void(const gpx::Queue&)>;

enum class Direction { to_device, to_host };

/// A part of a buffer in bytes, or of an image in pixels.
struct Box {
  Extent origin{};
  Extent size{1, 1, 1};
};

struct MemoryDescription {
  cl_mem_object_type type = CL_MEM_OBJECT_BUFFER;
  cl_mem_flags flags = 0;
  std::size_t bytes = 0;
  /// The program's memory, with `CL_MEM_USE_HOST_PTR`. Only maps and unmaps touch it.
  std::byte* host_pointer = nullptr;
  /// The buffer that a sub-buffer or an image lies in.
  std::shared_ptr<Buffer> parent{};
  std::size_t offset = 0;
  std::vector<cl_mem_properties> properties{};
};

/// A buffer or an image. Each device of the context gets a copy when it first needs one.
class Memory : public ObjectOf<cl_mem, CL_INVALID_MEM_OBJECT> {
 public:
  struct Mapped {
    Box box;
    bool is_written = false;
  };

  Memory(std::shared_ptr<Context> context, MemoryDescription description);
  ~Memory() override;

  [[nodiscard]] Context& context() const { return *context_; }
  [[nodiscard]] const MemoryDescription& description() const { return description_; }
  [[nodiscard]] bool has_flag(cl_mem_flags any) const { return (description_.flags & any) != 0; }
  [[nodiscard]] DestructorCallbacks& destructor_callbacks() { return destructor_callbacks_; }

  /// Brings the device's copy up to date for a command, and returns when it is.
  virtual void claim(Place place, bool writes) = 0;

  /// Where `box` appears when it is mapped. That is the same address at every map.
  [[nodiscard]] virtual std::byte* mapped_address(const Box& box) = 0;
  /// Moves `box` between the device and `mapped_address`.
  [[nodiscard]] virtual Work mapped_transfer(Place place, Direction direction, const Box& box) = 0;

  void add_map(const void* pointer, const Mapped& mapped);
  /// Removes and returns a map at `pointer`, or nothing if there is none.
  std::optional<Mapped> take_map(const void* pointer);
  [[nodiscard]] cl_uint map_count() const;

 protected:
  /// The program's own memory, or else pinned memory that lasts from the first call on.
  [[nodiscard]] std::byte* host_copy();
  /// Notes that the device now holds a copy.
  void count_copy(Place place);

 private:
  std::shared_ptr<Context> context_;
  MemoryDescription description_;
  DestructorCallbacks destructor_callbacks_{*context_};
  mutable std::mutex mutex_;
  HostBuffer pinned_;
  std::multimap<const void*, Mapped> maps_;
  std::vector<Place> holders_;
};

}  // namespace gpx::icd
