#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <variant>
#include <vector>

#include <gpx/argument.hpp>
#include <gpx/export.hpp>

namespace gpx {

class Queue;

/// Arguments that are set one by one and kept, as with `clSetKernelArg`. Values and handles are
/// copied, so the originals need not outlive this.
///
///     gpx::Arguments arguments;
///     arguments.set(0, buffer).set(1, 2.0F);
///     queue.launch(kernel, {.global = n}, arguments);
class GPX_API Arguments {
 public:
  template <KernelArgument T>
  Arguments& set(std::size_t index, const T& value) {
    return store(index, detail::to_argument(value));
  }
  /// A value whose type is known only at run time. Only its size can be checked.
  Arguments& set_bytes(std::size_t index, std::span<const std::byte> value);

  /// One more than the highest index that was set.
  [[nodiscard]] std::size_t size() const { return entries_.size(); }

 private:
  friend Queue;
  /// Holds a value of up to a `double4` in place, so that copying it allocates nothing.
  using SmallValue = std::array<std::byte, 32>;
  struct Entry {
    detail::Argument argument;
    std::variant<std::monostate, SmallValue, std::vector<std::byte>, Buffer, Image, Sampler> object;
  };

  Arguments& store(std::size_t index, const detail::Argument& argument);
  [[nodiscard]] detail::Argument at(std::size_t index) const;

  std::vector<Entry> entries_;
};

}  // namespace gpx
