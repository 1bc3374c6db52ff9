#include "workloads/kernel/data/npy.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstring>

#include <gpx/error.hpp>

#include "src/base/text.hpp"
#include "src/hal/type_names.hpp"
#include "workloads/kernel/data/python_literal.hpp"

namespace gpx::workloads::kernel {
namespace {

constexpr std::string_view npy_magic = "\x93NUMPY";
constexpr std::size_t max_dimensions = 64;

struct TypeCode {
  std::string_view text;
  ScalarType scalar;
  std::size_t lanes = 1;
};
constexpr auto type_codes = std::to_array<TypeCode>({{"i1", ScalarType::int8},
                                                     {"u1", ScalarType::uint8},
                                                     {"i2", ScalarType::int16},
                                                     {"u2", ScalarType::uint16},
                                                     {"i4", ScalarType::int32},
                                                     {"u4", ScalarType::uint32},
                                                     {"i8", ScalarType::int64},
                                                     {"u8", ScalarType::uint64},
                                                     {"f2", ScalarType::float16},
                                                     {"f4", ScalarType::float32},
                                                     {"f8", ScalarType::float64},
                                                     {"b1", ScalarType::uint8},
                                                     {"c8", ScalarType::float32, 2},
                                                     {"c16", ScalarType::float64, 2}});

[[noreturn]] void refuse_header() {
  throw InvalidArgument{"its header is cut short or damaged"};
}

std::vector<std::size_t> read_shape(const PythonLiteral& tuple) {
  if (tuple.kind != PythonLiteral::Kind::tuple || tuple.items.size() > max_dimensions) {
    refuse_header();
  }
  std::vector<std::size_t> shape;
  for (const auto& item : tuple.items) {
    // Python 2 wrote long integers with an L.
    const auto extent = base::parse_whole_number(base::before(item.text, "L"));
    if (!extent) {
      refuse_header();
    }
    if (*extent == 0) {
      throw InvalidArgument{"it is empty, or has an empty field"};
    }
    shape.push_back(*extent);
  }
  return shape;
}

/// A file's type, and a twin of it in which only the big-endian scalars have their type.
struct Description {
  Field field;
  Type swapped;
};

Description read_type_code(const std::string& text) {
  const bool has_order = text.find_first_of("<>|=") == 0;
  const auto code = std::string_view{text}.substr(has_order ? 1 : 0);
  if (code.starts_with('S') || code.starts_with('V')) {
    const auto length = base::parse_whole_number(code.substr(1)).value_or(0);
    if (length == 0) {
      refuse_header();
    }
    return {{"", vector_type(ScalarType::uint8), {length}}, {}};
  }
  const auto* known = std::ranges::find(type_codes, code, &TypeCode::text);
  if (known == type_codes.end()) {
    throw InvalidArgument{
        fmt::format("it has the type {}, but must hold numbers of at most 64 bits",
                    base::quote(text.substr(0, 20)))};
  }
  auto type = vector_type(known->scalar, known->lanes);
  type.alignment = backend::size_of(type.scalar);
  type.is_bool = code == "b1";
  return {{"", type}, text.starts_with('>') ? type : Type{.size = type.size}};
}

Description read_description(const PythonLiteral& descr) {
  if (descr.kind == PythonLiteral::Kind::string) {
    return read_type_code(descr.text);
  }
  std::vector<Field> fields;
  std::vector<Field> swapped;
  for (const auto& entry : descr.items) {
    if (entry.items.size() != 2 && entry.items.size() != 3) {
      refuse_header();
    }
    auto [field, twin] = read_description(entry.items[1]);
    // A field with a title has the pair of both in its name's place.
    const auto& name = entry.items[0];
    field.name = name.items.empty() ? name.text : name.items.back().text;
    if (entry.items.size() == 3) {
      const auto outer = read_shape(entry.items[2]);
      field.extents.insert(field.extents.begin(), outer.begin(), outer.end());
    }
    twin.size =
        product_of(twin.is_opaque() ? field.extents : std::vector<std::size_t>{}, field.type.size);
    swapped.push_back({"", twin, twin.is_opaque() ? std::vector<std::size_t>{} : field.extents});
    fields.push_back(std::move(field));
  }
  // NumPy lists padding as fields with no name.
  auto type = struct_type(std::move(fields), true);
  std::erase_if(type.fields, [](const Field& field) { return field.name.empty(); });
  if (!type.is_struct()) {
    refuse_header();
  }
  return {{"", std::move(type)}, struct_type(std::move(swapped), true)};
}

void swap_bytes(const Type& swapped, std::span<std::byte> bytes) {
  for (const auto& run : runs_of(swapped)) {
    const auto width = backend::size_of(run.scalar);
    for (auto start = run.offset; width > 1 && start < bytes.size(); start += swapped.size) {
      for (std::size_t index = 0; index < run.count; ++index) {
        std::ranges::reverse(bytes.subspan(start + (index * width), width));
      }
    }
  }
}

/// In Fortran order, the first axis is the fastest.
void copy_from_fortran_order(std::span<const std::byte> from, const std::vector<std::size_t>& shape,
                             std::size_t item_size, std::span<std::byte> to) {
  std::vector<std::size_t> strides{item_size};
  for (const auto extent : shape) {
    strides.push_back(strides.back() * extent);
  }
  std::vector<std::size_t> position(shape.size());
  for (std::size_t at = 0, source = 0; at < to.size(); at += item_size) {
    std::memcpy(&to[at], &from[source], item_size);
    for (auto axis = shape.size(); axis-- > 0;) {
      source += strides[axis];
      if (++position[axis] < shape[axis]) {
        break;
      }
      position[axis] = 0;
      source -= strides[axis + 1];
    }
  }
}

std::string utf8_of_latin1(std::string_view text) {
  std::string result;
  for (const auto c : text) {
    const auto code = static_cast<unsigned char>(c);
    result += code < 0x80 ? std::string{c}
                          : std::string{static_cast<char>(0xc0 | (code >> 6)),
                                        static_cast<char>(0x80 | (code & 0x3f))};
  }
  return result;
}

Array read_npy(std::string_view contents) {
  if (contents.size() < 12 || !contents.starts_with(npy_magic) || contents[6] < 1 ||
      contents[6] > 3) {
    throw InvalidArgument{"it is not a NumPy file of version 1 to 3"};
  }
  const std::size_t start = contents[6] == 1 ? 10 : 12;
  std::uint32_t length = 0;
  std::memcpy(&length, &contents[8], start - 8);
  constexpr std::size_t max_header_bytes = std::size_t{1} << 20;
  const auto text = contents.substr(start, std::min<std::size_t>(length, max_header_bytes));
  const auto header =
      parse_python_literal(contents[6] == 3 ? std::string{text} : utf8_of_latin1(text));
  if (text.size() != length || !header || !header->find("descr") || !header->find("shape")) {
    refuse_header();
  }
  const auto* order = header->find("fortran_order");
  if (order != nullptr && order->text != "True" && order->text != "False") {
    refuse_header();
  }

  const auto [item, swapped] = read_description(*header->find("descr"));
  const auto shape = read_shape(*header->find("shape"));
  const auto item_size = product_of(item.extents, item.type.size);
  const auto data = std::as_bytes(std::span{contents.substr(start + length)});
  if (const auto size = product_of(shape, item_size); size != data.size()) {
    throw InvalidArgument{
        fmt::format("it has {} bytes of data, but its shape needs {}", data.size(), size)};
  }
  Array array{item.type};
  auto extents = shape;
  extents.insert(extents.end(), item.extents.begin(), item.extents.end());
  array.resize(extents);
  if (order != nullptr && order->text == "True") {
    copy_from_fortran_order(data, shape, item_size, array.bytes);
  } else {
    std::ranges::copy(data, array.bytes.begin());
  }
  swap_bytes(swapped, array.bytes);
  return array;
}

std::string descr_of(const Type& type) {
  if (!type.is_struct()) {
    const auto scalar = type.is_opaque() ? ScalarType::uint8 : type.scalar;
    return fmt::format("'{}{}'", backend::size_of(scalar) == 1 ? '|' : '<',
                       std::ranges::find(type_codes, scalar, &TypeCode::scalar)->text);
  }
  std::vector<std::string> entries;
  std::size_t end = 0;
  const auto pad_to = [&](std::size_t offset) {
    if (offset > end) {
      entries.push_back(fmt::format("('', '|V{}')", offset - end));
    }
  };
  for (const auto& [name, inner, extents, offset] : type.fields) {
    pad_to(offset);
    auto shape = extents;
    auto size = inner.size;
    if (inner.lanes > 1) {
      // NumPy can leave a gap after a vector, but not between the vectors of an array.
      const auto width = backend::size_of(inner.scalar);
      shape.push_back(extents.empty() ? inner.lanes : size / width);
      size = shape.back() * width;
    }
    entries.push_back(fmt::format("({}, {}{})", python_string(name), descr_of(inner),
                                  shape.empty() ? "" : ", " + shape_text(shape)));
    end = offset + product_of(extents, size);
  }
  pad_to(type.size);
  return "[" + base::join(entries) + "]";
}

}  // namespace

Array parse_npy(std::string_view contents, const std::string& name) {
  try {
    return read_npy(contents);
  } catch (const InvalidArgument& error) {
    throw InvalidArgument{fmt::format("{} cannot be read: {}", base::quote(name), error.what())};
  }
}

std::string format_npy(const Type& type, const std::vector<std::size_t>& shape,
                       std::span<const std::byte> bytes) {
  constexpr std::size_t alignment = 64;
  auto header = fmt::format("{{'descr': {}, 'fortran_order': False, 'shape': {}, }}",
                            descr_of(type), shape_text(shape));
  const bool is_version_1 =
      header.size() + alignment <= UINT16_MAX && utf8_of_latin1(header) == header;
  const std::size_t start = is_version_1 ? 10 : 12;
  header.append(alignment - 1 - ((start + header.size()) % alignment), ' ') += '\n';
  const auto length = static_cast<std::uint32_t>(header.size());
  return (std::string{npy_magic} + (is_version_1 ? '\1' : '\3') + '\0')
      .append(reinterpret_cast<const char*>(&length), start - 8)
      .append(header)
      .append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
}

}  // namespace gpx::workloads::kernel
