#pragma once

#include <string>
#include <vector>

#include <gpx/parameter.hpp>
#include <gpx/source.hpp>

namespace gpx::workloads::kernel {

/// A template only so that a type can hold its fields, and each field its type.
template <class T>
struct FieldOf {
  std::string name;
  T type;
  /// Empty unless the field is an array.
  std::vector<std::size_t> extents{};
  std::size_t offset = 0;
};

struct Type;
using Field = FieldOf<Type>;

/// A scalar, a vector or a struct. With no scalar and no fields, it is `size` opaque bytes.
struct Type {
  ScalarType scalar = ScalarType::unknown;
  std::size_t lanes = 1;
  /// With padding.
  std::size_t size = 1;
  std::size_t alignment = 1;
  /// In the order of their offsets.
  std::vector<Field> fields{};
  /// NumPy's bool, which is stored as a uchar.
  bool is_bool = false;

  [[nodiscard]] bool is_struct() const { return !fields.empty(); }
  [[nodiscard]] bool is_opaque() const { return scalar == ScalarType::unknown && !is_struct(); }
};

/// Three lanes take the room of four in OpenCL C, but not in HIP C++.
Type vector_type(ScalarType scalar, std::size_t lanes = 1, Language language = Language::opencl_c);

/// Places the fields as a compiler does. Throws InvalidArgument for a struct that is too large.
Type struct_type(std::vector<Field> fields, bool is_packed = false);

/// The product of the extents, times `unit`. Throws InvalidArgument if it overflows.
std::size_t product_of(const std::vector<std::size_t>& extents, std::size_t unit = 1);

/// Scalars of one type that lie side by side in an element.
struct Run {
  /// The path from the element, such as ".inner[2].x". Empty unless the element is a struct.
  std::string path;
  ScalarType scalar;
  std::size_t offset;
  std::size_t count;
  bool is_vector;

  /// The path of one of its scalars, such as ".position.s2" or ".weights[3]".
  [[nodiscard]] std::string path_of(std::size_t index) const;
};

/// Whether the unused fourth lane of a three-lane vector counts as one of its scalars.
enum class SpareLane { left_out, counted };

/// All the scalars of an element, in order. Throws InvalidArgument for too many fields.
std::vector<Run> runs_of(const Type& type, SpareLane spare = SpareLane::left_out);
std::size_t scalars_in(const std::vector<Run>& runs);

}  // namespace gpx::workloads::kernel
