#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace gpx::base {

/// The text for `errno`.
std::string last_system_error();

/// Owns a file descriptor. Error messages call the file `name`.
class Descriptor {
 public:
  Descriptor() = default;
  Descriptor(int number, std::string name) : number_{number}, name_{std::move(name)} {}
  Descriptor(Descriptor&& other) noexcept
      : number_{std::exchange(other.number_, -1)}, name_{std::move(other.name_)} {}
  Descriptor& operator=(Descriptor other) noexcept {
    std::swap(number_, other.number_);
    std::swap(name_, other.name_);
    return *this;
  }
  ~Descriptor();

  [[nodiscard]] int number() const { return number_; }
  [[nodiscard]] const std::string& name() const { return name_; }
  /// A path that opens the same file, here or in a child that inherits it, even if the file has no
  /// name.
  [[nodiscard]] std::string path() const { return "/proc/self/fd/" + std::to_string(number_); }
  [[nodiscard]] bool is_regular_file() const;
  [[nodiscard]] std::size_t size() const;
  void let_children_inherit() const;

  /// Returns the number of bytes read, which is 0 at the end of the file.
  [[nodiscard]] std::size_t read_some(std::span<char> into) const;
  /// Fills `into`, or throws. Threads may call it at once.
  void read_at(std::size_t offset, std::span<std::byte> into) const;
  void write(std::string_view bytes) const;

 private:
  int number_ = -1;
  std::string name_;
};

}  // namespace gpx::base
