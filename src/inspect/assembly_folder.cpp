#include "src/inspect/assembly_folder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include <gpx/error.hpp>

#include "src/base/os/replace_file.hpp"
#include "src/base/text.hpp"

namespace gpx::inspect {
namespace {

/// A name that needs no quoting, and cannot lead out of the folder.
std::string as_file_name(const std::string& text) {
  constexpr std::size_t max_bytes = 200;
  auto name = text.substr(0, max_bytes);
  std::ranges::replace_if(
      name,
      [](unsigned char letter) {
        return std::isalnum(letter) == 0 &&
               std::string_view{"_-+=,"}.find(static_cast<char>(letter)) == std::string_view::npos;
      },
      '-');
  return name;
}

void create_folder(const std::filesystem::path& path) {
  std::error_code error;
  std::filesystem::create_directories(path, error);
  if (error) {
    throw InvalidArgument{fmt::format("--asm cannot make the folder {}: {}",
                                      base::quote(path.string()), error.message())};
  }
}

}  // namespace

AssemblyFolder::AssemblyFolder(std::filesystem::path path) : path_{std::move(path)} {
  create_folder(path_);
  base::check_replaceable(path_ / "kernel.s");
}

void AssemblyFolder::write(const std::vector<std::string>& subfolders, const KernelCode& kernel) {
  write(subfolders, kernel.name, kernel.instruction_set == "PTX" ? ".ptx" : ".s", kernel.assembly);
}

void AssemblyFolder::write(const std::vector<std::string>& subfolders, const std::string& name,
                           std::string_view extension, std::string_view contents) {
  auto folder = path_;
  for (const auto& subfolder : subfolders) {
    folder /= as_file_name(subfolder);
  }
  create_folder(folder);
  const auto stem = as_file_name(name);
  const auto use = ++uses_[folder / (stem + std::string{extension})];
  base::replace_file(
      folder / fmt::format("{}{}{}", stem, use > 1 ? fmt::format(".{}", use) : "", extension),
      contents);
}

}  // namespace gpx::inspect
