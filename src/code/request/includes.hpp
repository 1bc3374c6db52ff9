#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "src/hal/program.hpp"

namespace gpx::code {

/// The files that the name may stand for, in the order of the search.
std::vector<std::filesystem::path> find_include(
    std::string_view name, const std::filesystem::path& beside,
    const std::vector<std::filesystem::path>& directories);

/// Compilers look in the working folder first. Where that has a file of the same name as a header
/// in one of `directories`, the `#include` gets that header's whole path.
std::string with_unambiguous_includes(std::string_view text,
                                      const std::vector<std::filesystem::path>& directories);

struct Sources {
  std::string text{};
  std::map<std::string, std::string> headers{};  ///< By the whole path that each `#include` names.
};

/// The text and its headers with byte order marks removed, since NVRTC refuses a header that starts
/// with one. Returns nothing if no header does.
std::optional<Sources> without_byte_order_marks(
    std::string_view text, const std::vector<std::filesystem::path>& directories);

/// A digest of every file that the request may include, whichever way its conditions go. Nothing if
/// the text alone does not tell what the compiler will see.
std::optional<std::string> digest_of_includes(const backend::BuildRequest& request);

/// False only if neither the text nor any file that it may include names an image or sampler type.
bool may_use_images(const backend::BuildRequest& request);

}  // namespace gpx::code
