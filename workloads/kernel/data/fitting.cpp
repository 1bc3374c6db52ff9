#include "workloads/kernel/data/fitting.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <set>

#include <gpx/error.hpp>

#include "src/base/text.hpp"
#include "src/hal/type_names.hpp"
#include "workloads/kernel/data/conversion.hpp"

namespace gpx::workloads::kernel {
namespace {

constexpr const char* name_the_fields = "put the fields first, as in '{float4 p; int n}:@FILE'";

/// The number of scalars in the last axis, in the last two, and so on.
std::set<std::size_t> trailing_products(const std::vector<std::size_t>& shape) {
  std::set<std::size_t> products{1};
  for (auto axis = shape.size(); axis-- > 0;) {
    products.insert(*products.rbegin() * shape[axis]);
  }
  return products;
}

/// A file of plain numbers, seen as elements of `count` scalars.
ElementLayout rows_of(const Array& file, std::size_t count) {
  return {{{"", file.scalar, 0, count, false}}, count * backend::size_of(file.scalar)};
}

void refuse_widened_bytes(const Array& file, ScalarType wanted, const std::string& name) {
  if (backend::size_of(file.scalar) == 1 && !file.is_bool && file.one == 0 &&
      backend::size_of(wanted) > 1 && !backend::is_floating_point(wanted)) {
    throw InvalidArgument{
        fmt::format("{} holds bytes, which could each be one {} or be packed into them; convert it "
                    "with astype or view",
                    base::quote(name), backend::type_name_of(wanted, 1))};
  }
}

/// The struct as a compiler would place its fields. NumPy cannot say whether four floats are an
/// array or a float4, so `has_vectors` does.
Type as_compiled(const Type& type, bool has_vectors, Language language) {
  auto fields = type.fields;
  for (auto& [name, inner, extents, offset] : fields) {
    const auto last = extents.empty() ? 0 : extents.back();
    if (inner.is_struct()) {
      inner = as_compiled(inner, has_vectors, language);
    } else if (has_vectors && inner.lanes > 1) {
      inner = vector_type(inner.scalar, inner.lanes, language);
    } else if (has_vectors && last > 1 && last <= 16 && (last == 3 || std::has_single_bit(last))) {
      inner = vector_type(inner.scalar, last, language);
      extents.pop_back();
    }
  }
  return struct_type(std::move(fields));
}

/// Equal for two layouts of the same fields only if each scalar lies in the same place. Without
/// padding, it is the size twice.
std::vector<std::size_t> gaps_of(const Type& type) {
  std::vector<std::size_t> edges{0};
  for (const auto& run : runs_of(type)) {
    if (run.offset != edges.back()) {
      edges.insert(edges.end(), {run.offset, run.offset});
    }
    edges.back() += run.count * backend::size_of(run.scalar);
  }
  edges.push_back(type.size);
  return edges;
}

/// The one way to place the file's fields that gives the kernel's size, which is 1 if not known.
Type choose_struct(const Type& file, std::size_t size, Language language, const std::string& name) {
  const auto with_arrays = as_compiled(file, false, language);
  std::vector<Type> candidates{file};
  // Gaps that NumPy would not have chosen are the user's own offsets.
  if (const auto gaps = gaps_of(file);
      gaps == std::vector{file.size, file.size} || gaps == gaps_of(with_arrays)) {
    candidates.insert(candidates.end(), {with_arrays, as_compiled(file, true, language)});
  }
  std::erase_if(candidates, [&](const Type& type) { return size != 1 && type.size != size; });
  if (candidates.empty()) {
    throw InvalidArgument{fmt::format("{} has structs of {} bytes, but the kernel's have {}; {}",
                                      base::quote(name), file.size, size, name_the_fields)};
  }
  if (std::ranges::any_of(candidates, [&](const Type& type) {
        return gaps_of(type) != gaps_of(candidates.front());
      })) {
    throw InvalidArgument{fmt::format("the fields of {} could be padded in several ways; {}",
                                      base::quote(name), name_the_fields)};
  }
  return candidates.front();
}

/// Plain numbers for a struct whose fields are not known.
void check_rows_fill_struct(const Array& file, std::size_t size, const std::string& name) {
  const auto width = backend::size_of(file.scalar);
  const bool has_rows =
      size % width == 0 && size > width && trailing_products(file.shape).contains(size / width);
  // NumPy makes numbers of 64 bits unasked, so those show nothing about the struct.
  const bool is_flat =
      file.shape.size() <= 1 && width < sizeof(double) && file.bytes.size() % size == 0;
  if (!has_rows && !is_flat) {
    throw InvalidArgument{
        fmt::format("{} holds {} in the shape {}, but the kernel takes structs of {} bytes; {}",
                    base::quote(name), backend::type_name_of(file.scalar, 1),
                    shape_text(file.shape), size, name_the_fields)};
  }
}

void check_field_order(const Type& file, const Type& wanted, const std::string& name) {
  for (std::size_t index = 0; index < std::min(file.fields.size(), wanted.fields.size()); ++index) {
    const auto& [own_name, own_type, extents, offset] = file.fields[index];
    const auto& other = wanted.fields[index];
    if (file.fields.size() == wanted.fields.size() && own_name != other.name &&
        std::ranges::count(wanted.fields, own_name, &Field::name) != 0) {
      throw InvalidArgument{fmt::format("{} has the field {} where the struct has {}",
                                        base::quote(name), base::quote(own_name),
                                        base::quote(other.name))};
    }
    check_field_order(own_type, other.type, name);
  }
}

/// Whether the file's rows, or its structs, are elements of that many scalars.
bool divides_into(const Array& file, const Type& wanted, std::size_t scalars) {
  if (file.is_struct()) {
    return scalars_in(runs_of(file)) == scalars;
  }
  const auto row = file.shape.empty() ? 1 : file.shape.back();
  if (wanted.is_struct()) {
    return trailing_products(file.shape).contains(scalars);
  }
  if (wanted.lanes == 3) {
    // Twelve floats in a row could be three padded vectors, or four bare ones.
    return row == scalars || (file.shape.size() == 1 && wanted.size % 3 == 0 && row % 3 == 0);
  }
  const bool is_complex_row =
      file.lanes == 2 && file.shape.size() > 1 && (2 * file.shape.end()[-2]) % scalars == 0;
  return row % scalars == 0 || is_complex_row;
}

[[noreturn]] void refuse_division(const Array& file, const Type& wanted, const std::string& name) {
  const auto scalars = scalars_in(runs_of(wanted));
  const auto element =
      wanted.is_struct() ? "the struct" : backend::type_name_of(wanted.scalar, wanted.lanes);
  if (file.is_struct()) {
    throw InvalidArgument{fmt::format("{} has structs of {} numbers, but {} has {}",
                                      base::quote(name), scalars_in(runs_of(file)), element,
                                      scalars)};
  }
  throw InvalidArgument{fmt::format("{} has the shape {}, but {} needs (N, {})", base::quote(name),
                                    shape_text(file.shape), element, scalars)};
}

}  // namespace

Array fit_to_elements(Array file, const Type& wanted, Language language, std::size_t max_bytes,
                      const std::string& name) {
  if (wanted.is_opaque() && !file.is_struct()) {
    if (wanted.size != 1) {
      check_rows_fill_struct(file, wanted.size, name);
    }
    return file;
  }
  Array array{wanted.is_opaque() ? choose_struct(file, wanted.size, language, name) : wanted};
  check_field_order(file, array, name);
  refuse_widened_bytes(file, array.scalar, name);
  ElementLayout layout{runs_of(array), array.size};
  if (!divides_into(file, array, scalars_in(layout.runs))) {
    layout.runs = runs_of(array, SpareLane::counted);
    if (!divides_into(file, array, scalars_in(layout.runs))) {
      refuse_division(file, array, name);
    }
  }
  const auto file_layout = file.is_struct() ? ElementLayout{runs_of(file), file.size}
                                            : rows_of(file, scalars_in(layout.runs));
  if (!file.is_struct() && file.scalar == array.scalar && file_layout.size == array.size) {
    array.bytes = std::move(file.bytes);
  } else {
    array.resize({file.bytes.size() / file_layout.size}, max_bytes);
    convert(file, file_layout, array, layout, name);
  }
  if (file.is_struct() == array.is_struct()) {
    array.shape = file.shape;
  }
  return array;
}

Array fit_to_image(const Array& file, const Array& image, const std::string& name) {
  // A shape fits if it is the image's, perhaps with neighbouring axes joined.
  const auto has_shape = [&](const std::vector<std::size_t>& shape) {
    return product_of(file.shape) == product_of(shape) &&
           std::ranges::includes(trailing_products(shape), trailing_products(file.shape));
  };
  auto rgb_shape = image.shape;
  rgb_shape.back() = 3;
  const bool lacks_alpha = image.lanes == 4 && file.shape == rgb_shape;
  if (file.is_struct() || (!has_shape(image.shape) && !lacks_alpha)) {
    throw InvalidArgument{
        fmt::format("{} has {} in the shape {}, but the image needs numbers in the shape {}, with "
                    "rows before columns",
                    base::quote(name), file.is_struct() ? "structs" : "numbers",
                    shape_text(file.shape), shape_text(image.shape))};
  }
  const auto file_width = backend::size_of(file.scalar);
  const auto width = backend::size_of(image.scalar);
  if (file.one != 0 && image.one != 0 &&
      (file_width > width || range_of_integer(image.scalar).first < 0)) {
    throw InvalidArgument{
        fmt::format("{} has {} bits a channel, which the image's format would round; use unorm{}",
                    base::quote(name), 8 * file_width, 8 * file_width)};
  }
  refuse_widened_bytes(file, image.scalar, name);
  auto pixels = image;
  convert(file, rows_of(file, lacks_alpha ? 3 : image.lanes), pixels, {runs_of(image), image.size},
          name);
  // Opaque is 1 in a float image, and the largest value in an integer one.
  const auto opaque =
      backend::is_floating_point(image.scalar) ? 1 : range_of_integer(image.scalar).second;
  for (std::size_t pixel = 0; lacks_alpha && pixel < pixels.elements(); ++pixel) {
    store(image.scalar, pixels.bytes, (4 * pixel) + 3, opaque);
  }
  return pixels;
}

}  // namespace gpx::workloads::kernel
