#include "workloads/kernel/data/array.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include <gpx/error.hpp>

#include "src/base/os/files.hpp"
#include "src/base/text.hpp"
#include "src/hal/type_names.hpp"
#include "workloads/common/random_bytes.hpp"
#include "workloads/kernel/data/npy.hpp"

namespace gpx::workloads::kernel {
namespace {

bool is_npy(const std::string& name) {
  return base::lowercase(name).ends_with(".npy");
}

}  // namespace

std::size_t Array::scalar_size() const {
  return std::max<std::size_t>(backend::size_of(scalar), 1);
}

void Array::resize(const std::vector<std::size_t>& elements) {
  shape = elements;
  if (lanes > 1) {
    shape.push_back(stored_lanes());
  }
  auto size = scalar_size();
  for (const auto extent : shape) {
    size *= extent;
  }
  bytes.assign(size, {});
}

void Array::fill_with_iota() {
  const bool is_float = backend::is_floating_point(scalar);
  for (std::size_t index = 0, end = scalars(); index < end; ++index) {
    const std::uint64_t count = (index / stored_lanes() * lanes) + (index % stored_lanes());
    if (is_float) {
      store(scalar, bytes, index, static_cast<Number>(count));
    } else {
      std::ranges::copy(std::as_bytes(std::span{&count, 1}).first(scalar_size()),
                        &bytes[index * scalar_size()]);
    }
  }
}

void Array::fill_randomly(std::uint64_t seed) {
  if (backend::is_floating_point(scalar)) {
    fill_randomly(seed, 0, 1);
  } else {
    random_bytes(seed, 0, bytes);
  }
}

void Array::fill_randomly(std::uint64_t seed, Number low, Number high) {
  const bool is_float = backend::is_floating_point(scalar);
  for (std::size_t index = 0, end = scalars(); index < end; ++index) {
    const auto fraction =
        static_cast<Number>(scramble(scramble(seed) + index + 1) >> 11) * 0x1p-53L;
    store(scalar, bytes, index,
          low + (is_float ? fraction * (high - low) : std::floor(fraction * (high - low + 1))));
  }
}

void Array::read(const std::filesystem::path& path, const std::string& name,
                 std::size_t max_bytes) {
  const auto contents = base::read_file(path, max_bytes);
  auto file = is_npy(name) ? parse_npy(contents, name) : Npy{.scalar = scalar, .data = contents};
  if (scalar != ScalarType::unknown && file.scalar != scalar) {
    throw InvalidArgument{fmt::format("{} holds {}, but must hold {}", base::quote(name),
                                      backend::type_name_of(file.scalar, 1),
                                      backend::type_name_of(scalar, 1))};
  }
  scalar = file.scalar;
  const auto element_size = scalar_size() * stored_lanes();
  if (file.data.empty() || file.data.size() % element_size != 0) {
    throw InvalidArgument{
        fmt::format("{} has {} bytes of data, but must have one or more elements of {} bytes",
                    base::quote(name), file.data.size(), element_size)};
  }
  resize({file.data.size() / element_size});
  std::ranges::copy(std::as_bytes(std::span{file.data}), bytes.begin());
  if (is_npy(name)) {
    shape = file.shape;
  }
}

std::string Array::contents_for(const std::string& name) const {
  const std::string_view data{reinterpret_cast<const char*>(bytes.data()), bytes.size()};
  return is_npy(name)
             ? format_npy({scalar == ScalarType::unknown ? ScalarType::uint8 : scalar, shape, data})
             : std::string{data};
}

}  // namespace gpx::workloads::kernel
