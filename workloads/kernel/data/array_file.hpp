#pragma once

#include "workloads/kernel/data/argument.hpp"

namespace gpx::workloads::kernel {

/// The file's contents as elements of the argument's type, or as the pixels of its image. With
/// `is_raw`, its bytes are taken as they are. Throws InvalidArgument, or OutOfMemory if converting
/// gives more than `max_bytes`.
Array read_array(const Argument& argument, const bench::File& file, std::size_t max_bytes,
                 bool is_raw);

}  // namespace gpx::workloads::kernel
