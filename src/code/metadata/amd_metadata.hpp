#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "src/hal/kernel.hpp"

namespace gpx::code {

/// The kernels of an AMD GPU code object of version 3 or later; none for any other file.
std::vector<backend::KernelDescription> read_amd_kernels(std::string_view code_object);

/// What a kernel takes beside its vector registers, which count the accumulator registers too.
struct AmdResources {
  std::size_t scalar_registers = 0;
  std::optional<std::size_t> accumulator_registers{};  ///< Only some architectures have them.
  std::size_t local_bytes = 0;
  std::size_t private_bytes = 0;
  std::size_t wave_size = 0;
};

/// By the symbol of each kernel.
std::map<std::string, AmdResources> read_amd_resources(std::string_view code_object);

/// The compiler named in a code object's `.comment`, such as "AMD clang version 18.0.0".
std::string read_amd_compiler(std::string_view code_object);

}  // namespace gpx::code
