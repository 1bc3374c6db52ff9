#include "src/icd/objects/units.hpp"

#include <filesystem>

#include "src/base/os/files.hpp"
#include "src/base/os/replace_file.hpp"
#include "src/base/text.hpp"
#include "src/icd/refusal.hpp"

namespace gpx::icd {
namespace {

/// Fields follow, each as its length, a colon and its bytes. Programs store binaries, so a change
/// needs a new version.
constexpr std::string_view units_signature = "gpx-units 1\n";

BuildOptions options_for(const gpx::Device& device, const std::string& options) {
  // This macro tells the version of the device, which on HIP only the driver knows.
  const auto* version =
      device.info().backend == "hip" ? "-U __OPENCL_VERSION__ -D __OPENCL_VERSION__=300 " : "";
  // The vendors' compilers look for headers in the current folder last.
  return {.options = version + base::with_plain_apostrophes(options) + " -I ."};
}

void write_header(const std::filesystem::path& folder, const Header& header) {
  const auto name = std::filesystem::path{header.name}.lexically_normal();
  require(name.is_relative() && name.has_filename() && *name.begin() != "..", CL_INVALID_VALUE,
          "a header's name is empty, or leads out of its folder");
  std::filesystem::create_directories((folder / name).parent_path());
  base::replace_file(folder / name, header.text);
}

void append_field(std::string& binary, std::string_view field) {
  binary += std::to_string(field.size()) + ":";
  binary += field;
}

std::string take_field(std::string_view& rest) {
  const auto digits = base::leading_digits(rest);
  const auto size = base::parse_whole_number(digits);
  rest.remove_prefix(digits.size());
  require(size && rest.starts_with(':') && *size < rest.size(), CL_INVALID_BINARY,
          "the binary is damaged");
  std::string field{rest.substr(1, *size)};
  rest.remove_prefix(*size + 1);
  return field;
}

std::uint64_t take_count(std::string_view& rest) {
  const auto count = base::parse_whole_number(take_field(rest));
  require(count.has_value(), CL_INVALID_BINARY, "the binary is damaged");
  return *count;
}

}  // namespace

gpx::Program build_source(const gpx::Device& device, const std::string& source,
                          const std::string& options) {
  return device.build(Source::from_text(source), options_for(device, options));
}

CompiledUnit compile_unit(const gpx::Device& device, const Unit& unit) {
  auto options = options_for(device, unit.options);
  std::optional<base::ScratchFolder> folder;
  if (!unit.headers.empty()) {
    options.include_directories = {folder.emplace().path()};
    // Of two headers with one name, the first counts.
    for (auto left = unit.headers.size(); left != 0; --left) {
      write_header(folder->path(), unit.headers[left - 1]);
    }
  }
  return device.compile(Source::from_text(unit.source), options);
}

std::string to_binary(const Units& units) {
  std::string binary{units_signature};
  append_field(binary, units.is_library ? "library" : "object");
  append_field(binary, std::to_string(units.all.size()));
  for (const auto& unit : units.all) {
    append_field(binary, unit.source);
    append_field(binary, unit.options);
    append_field(binary, std::to_string(unit.headers.size()));
    for (const auto& [name, text] : unit.headers) {
      append_field(binary, name);
      append_field(binary, text);
    }
  }
  return binary;
}

std::optional<Units> units_in(std::string_view binary) {
  if (!binary.starts_with(units_signature)) {
    return std::nullopt;
  }
  binary.remove_prefix(units_signature.size());
  Units units{.is_library = take_field(binary) == "library"};
  for (auto count = take_count(binary); count != 0; --count) {
    Unit unit{.source = take_field(binary), .options = take_field(binary)};
    for (auto headers = take_count(binary); headers != 0; --headers) {
      unit.headers.push_back({take_field(binary), take_field(binary)});
    }
    units.all.push_back(std::move(unit));
  }
  require(binary.empty() && !units.all.empty(), CL_INVALID_BINARY, "the binary is damaged");
  return units;
}

}  // namespace gpx::icd
