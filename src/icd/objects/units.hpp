#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <gpx/device.hpp>

namespace gpx::icd {

struct Header {
  std::string name;
  std::string text;
};

/// One source of `clCompileProgram`.
struct Unit {
  std::string source{};
  std::string options{};
  std::vector<Header> headers{};
  CompiledUnit compiled{};  ///< Empty if the unit came from a binary.
};

/// A compiled object, which has one unit, or a library.
struct Units {
  bool is_library = false;
  std::vector<Unit> all{};
};

/// Throws BuildError.
gpx::Program build_source(const gpx::Device& device, const std::string& source,
                          const std::string& options);
CompiledUnit compile_unit(const gpx::Device& device, const Unit& unit);

/// The binary holds the sources, which are compiled again when it is linked.
std::string to_binary(const Units& units);
/// Nothing if `binary` is of another kind. Throws if it is of this kind, but damaged.
std::optional<Units> units_in(std::string_view binary);

}  // namespace gpx::icd
