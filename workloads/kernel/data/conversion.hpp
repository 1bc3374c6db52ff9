#pragma once

#include <span>
#include <string>

#include "workloads/kernel/data/array.hpp"

namespace gpx::workloads::kernel {

/// How an array's bytes divide into elements, for one conversion.
struct ElementLayout {
  std::vector<Run> runs;
  std::size_t size;
};

/// Copies the scalars of each element of `file`, in order, to those of an element of `to`, which
/// has as many elements and at least as many scalars in each.
///
/// Floats are rounded to a narrower float, and fractions are scaled for a normalised channel. Any
/// other value that would change throws InvalidArgument, which names the file and the value.
void convert(const Array& file, const ElementLayout& file_layout, Array& to,
             const ElementLayout& to_layout, const std::string& name);

}  // namespace gpx::workloads::kernel
