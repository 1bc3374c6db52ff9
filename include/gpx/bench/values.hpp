#pragma once

#include <cstdint>
#include <filesystem>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include <gpx/export.hpp>

namespace gpx::bench {

/// A file named on the command line.
struct File {
  std::string name{};            ///< As the user typed it, for messages.
  std::filesystem::path path{};  ///< What to open. Always a regular file, even for a pipe.
};

/// Named values in a fixed order: a workload's options, the parameters of a case, or the details of
/// a job. Asking for one that is absent, or of another type, throws InvalidArgument.
class GPX_API Values {
 public:
  using Value = std::variant<bool, std::uint64_t, std::string, std::vector<std::uint64_t>, File,
                             std::vector<std::string>>;
  using Entry = std::pair<std::string, Value>;

  Values() = default;
  Values(std::initializer_list<Entry> entries) : entries_{entries} {}

  void set(std::string_view name, Value value);

  [[nodiscard]] bool has(std::string_view name) const;
  [[nodiscard]] std::uint64_t number(std::string_view name) const;
  [[nodiscard]] const std::vector<std::uint64_t>& numbers(std::string_view name) const;
  [[nodiscard]] const std::string& text(std::string_view name) const;
  /// Empty if absent.
  [[nodiscard]] const std::vector<std::string>& texts(std::string_view name) const;
  [[nodiscard]] const File& file(std::string_view name) const;
  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }

 private:
  std::vector<Entry> entries_;
};

}  // namespace gpx::bench
