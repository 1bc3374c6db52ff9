#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include <gpx/export.hpp>
#include <gpx/handle.hpp>

namespace gpx {
namespace detail {
struct BundleState;
}

/// A program compiled for one or more targets, by `gpx-cc` or `Program::bundle`. It loads with no
/// compiler. Reading one that is damaged throws InvalidArgument.
class GPX_API Bundle : public detail::Handle<detail::BundleState> {
 public:
  static Bundle from_file(const std::filesystem::path& path);
  static Bundle from_bytes(std::string_view bytes);

  /// Replaces the file whole or not at all.
  void save(const std::filesystem::path& path) const;
  [[nodiscard]] std::string to_bytes() const;

  /// Each as "BACKEND:TARGET", such as "hip:gfx90a".
  [[nodiscard]] std::vector<std::string> targets() const;
};

}  // namespace gpx
