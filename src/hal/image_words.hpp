#pragma once

#include <charconv>
#include <compare>
#include <optional>
#include <string>
#include <string_view>

#include "src/hal/image.hpp"

namespace gpx::backend {

/// A hidden argument that holds 8 bytes of an image's header. Such arguments come last.
struct ImageWord {
  std::size_t argument = 0;
  std::size_t word = 0;

  auto operator<=>(const ImageWord&) const = default;
};

inline constexpr std::size_t max_image_words = 48;

/// "image_2_word_8". Bundles store these names.
inline std::string name_of(const ImageWord& word) {
  return "image_" + std::to_string(word.argument) + "_word_" + std::to_string(word.word);
}

inline std::optional<ImageWord> parse_image_word(std::string_view name) {
  ImageWord word;
  const auto read_after = [&](std::size_t separator, std::size_t& number) {
    std::from_chars(name.data() + (separator + 1), name.data() + name.size(), number);
  };
  read_after(name.find('_'), word.argument);
  read_after(name.rfind('_'), word.word);
  const bool is_valid = name == name_of(word) && word.word < sizeof(ImageHeader) / 8;
  return is_valid ? std::optional{word} : std::nullopt;
}

}  // namespace gpx::backend
