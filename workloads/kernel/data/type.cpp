#include "workloads/kernel/data/type.hpp"

#include <fmt/format.h>

#include <algorithm>

#include <gpx/error.hpp>

#include "src/base/text.hpp"
#include "src/hal/type_names.hpp"

namespace gpx::workloads::kernel {
namespace {

constexpr std::size_t max_struct_bytes = std::size_t{1} << 30;
constexpr std::size_t max_runs = 65536;

std::size_t aligned_to(std::size_t offset, std::size_t alignment) {
  return (offset + alignment - 1) / alignment * alignment;
}

void add_runs(std::vector<Run>& runs, const Type& type, const std::string& path, std::size_t offset,
              SpareLane spare) {
  if (runs.size() >= max_runs) {
    throw InvalidArgument{fmt::format("a struct may have at most {} fields in all", max_runs)};
  }
  if (type.is_opaque()) {
    runs.push_back({type.size > 1 ? path + ".bytes" : path, type.scalar, offset, type.size, false});
  } else if (!type.is_struct()) {
    const auto lanes =
        spare == SpareLane::counted ? type.size / backend::size_of(type.scalar) : type.lanes;
    runs.push_back({path, type.scalar, offset, lanes, lanes > 1});
  }
  for (const auto& field : type.fields) {
    const auto name = path + "." + base::one_line(field.name);
    const auto count = product_of(field.extents);
    if (field.type.scalar != ScalarType::unknown && field.type.lanes == 1 && count > 1) {
      add_runs(runs, field.type, name, offset + field.offset, spare);
      runs.back().count = count;
      continue;
    }
    for (std::size_t index = 0; index < count; ++index) {
      add_runs(runs, field.type, field.extents.empty() ? name : fmt::format("{}[{}]", name, index),
               offset + field.offset + (index * field.type.size), spare);
    }
  }
}

}  // namespace

Type vector_type(ScalarType scalar, std::size_t lanes, Language language) {
  if (scalar == ScalarType::unknown) {
    return {};
  }
  if (lanes == 3 && language == Language::hip) {
    return {scalar, lanes, 3 * backend::size_of(scalar), backend::size_of(scalar)};
  }
  const auto size = backend::opencl_size_of(scalar, lanes);
  return {scalar, lanes, size, size};
}

Type struct_type(std::vector<Field> fields, bool is_packed) {
  Type type{.size = 0, .fields = std::move(fields)};
  for (auto& field : type.fields) {
    const auto alignment = is_packed ? 1 : field.type.alignment;
    const auto size = product_of(field.extents, field.type.size);
    if (size > max_struct_bytes || type.size + size > max_struct_bytes) {
      throw InvalidArgument{"a struct may take at most " + base::format_bytes(max_struct_bytes)};
    }
    field.offset = aligned_to(type.size, alignment);
    type.size = field.offset + size;
    type.alignment = std::max(type.alignment, alignment);
  }
  type.size = aligned_to(type.size, type.alignment);
  return type;
}

std::size_t product_of(const std::vector<std::size_t>& extents, std::size_t unit) {
  for (const auto extent : extents) {
    if (__builtin_mul_overflow(unit, extent, &unit)) {
      throw InvalidArgument{"an array's size overflows 64 bits"};
    }
  }
  return unit;
}

std::string Run::path_of(std::size_t index) const {
  if (is_vector) {
    return fmt::format("{}.s{:x}", path, index);
  }
  return count > 1 ? fmt::format("{}[{}]", path, index) : path;
}

std::vector<Run> runs_of(const Type& type, SpareLane spare) {
  std::vector<Run> runs;
  add_runs(runs, type, "", 0, spare);
  return runs;
}

std::size_t scalars_in(const std::vector<Run>& runs) {
  std::size_t count = 0;
  for (const auto& run : runs) {
    count += run.count;
  }
  return count;
}

}  // namespace gpx::workloads::kernel
