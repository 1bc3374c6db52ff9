#include "workloads/kernel/data/conversion.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <type_traits>

#include <gpx/error.hpp>

#include "src/base/parallel.hpp"
#include "src/base/text.hpp"
#include "src/hal/type_names.hpp"

namespace gpx::workloads::kernel {
namespace {

/// Scalars that lie side by side in both elements.
struct Stretch {
  const Run* from;
  const Run* to;
  std::size_t from_index;
  std::size_t to_index;
  std::size_t count;
};

std::vector<Stretch> stretches_of(const std::vector<Run>& from, const std::vector<Run>& to) {
  std::vector<Stretch> stretches;
  auto target = to.begin();
  std::size_t used = 0;
  for (const auto& source : from) {
    for (std::size_t done = 0; done < source.count;) {
      const auto count = std::min(source.count - done, target->count - used);
      stretches.push_back({&source, &*target, done, used, count});
      done += count;
      used += count;
      if (used == target->count) {
        ++target;
        used = 0;
      }
    }
  }
  return stretches;
}

/// Writes `value` as the type, and returns whether it stays the number that it was.
bool store_exactly(ScalarType type, std::span<std::byte> into, Number value, bool may_round) {
  return with_type(type, [&](auto stored) {
    using T = decltype(stored);
    if constexpr (std::is_integral_v<T>) {
      if (!(value >= std::numeric_limits<T>::min() && value <= std::numeric_limits<T>::max())) {
        return false;
      }
    }
    stored = static_cast<T>(value);
    write_at(into, 0, stored);
    const auto kept = static_cast<Number>(stored);
    return may_round && !std::is_integral_v<T> ? std::isinf(kept) == std::isinf(value)
                                               : kept == value;
  });
}

class Converter {
 public:
  Converter(const Array& file, std::size_t file_stride, Array& to, std::size_t to_stride,
            const std::string& name)
      : file_{&file}, file_stride_{file_stride}, to_{&to}, to_stride_{to_stride}, name_{&name} {}

  void run(const Stretch& stretch, std::size_t begin, std::size_t end) const {
    const auto source = stretch.from->scalar;
    const auto target = stretch.to->scalar;
    const auto from_width = backend::size_of(source);
    const auto to_width = backend::size_of(target);
    for (auto element = begin; element < end; ++element) {
      const auto from = std::span{file_->bytes}.subspan(
          (element * file_stride_) + stretch.from->offset + (stretch.from_index * from_width));
      const auto to = std::span{to_->bytes}.subspan((element * to_stride_) + stretch.to->offset +
                                                    (stretch.to_index * to_width));
      if (source == target) {
        std::memcpy(to.data(), from.data(), stretch.count * to_width);
        continue;
      }
      for (std::size_t index = 0; index < stretch.count; ++index) {
        if (!convert_scalar(source, from.subspan(index * from_width), target,
                            to.subspan(index * to_width))) {
          refuse(stretch, element, index, load(source, from, index));
        }
      }
    }
  }

 private:
  [[nodiscard]] bool convert_scalar(ScalarType source, std::span<const std::byte> from,
                                    ScalarType target, std::span<std::byte> to) const {
    if (source == ScalarType::float64 && target == ScalarType::float32) {
      // This is NumPy's default type for the kernels' usual one, so it takes the quickest way.
      const auto value = read_at<double>(from, 0);
      write_at(to, 0, static_cast<float>(value));
      return std::isinf(static_cast<float>(value)) == std::isinf(value);
    }
    const auto value = load(source, from, 0);
    const bool is_real = backend::is_floating_point(source) || file_->is_bool;
    if (to_->one != 0 && (is_real || file_->one != 0)) {
      const auto fraction = value / std::max(file_->one, 1);
      return std::abs(fraction) <= 1 &&
             store_exactly(target, to, std::round(fraction * to_->one), false);
    }
    if (file_->one != 0 && backend::is_floating_point(target)) {
      return store_exactly(target, to, value / file_->one, true);
    }
    return store_exactly(target, to, value, is_real);
  }

  [[noreturn]] void refuse(const Stretch& stretch, std::size_t element, std::size_t index,
                           Number value) const {
    const auto& source = *stretch.from;
    const auto target = backend::type_name_of(stretch.to->scalar, 1);
    throw InvalidArgument{
        fmt::format("{} holds the {} {} at [{}]{}, which {} cannot hold", base::quote(*name_),
                    backend::type_name_of(source.scalar, 1), to_text(source.scalar, value), element,
                    stretch.to->path_of(stretch.to_index + index),
                    to_->one != 0 ? "a normalised channel" : "the type " + target)};
  }

  const Array* file_;
  std::size_t file_stride_;
  Array* to_;
  std::size_t to_stride_;
  const std::string* name_;
};

}  // namespace

void convert(const Array& file, const ElementLayout& file_layout, Array& to,
             const ElementLayout& to_layout, const std::string& name) {
  const Converter converter{file, file_layout.size, to, to_layout.size, name};
  for (const auto& stretch : stretches_of(file_layout.runs, to_layout.runs)) {
    base::parallel_for(to.elements(), grain_of(to), [&](std::size_t begin, std::size_t end) {
      converter.run(stretch, begin, end);
    });
  }
}

}  // namespace gpx::workloads::kernel
