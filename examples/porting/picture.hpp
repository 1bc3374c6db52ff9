#pragma once

// The part of the program that a port leaves alone.

#include <cstdint>
#include <fstream>
#include <iostream>
#include <string>
#include <vector>

inline constexpr std::size_t width = 500;
inline constexpr std::size_t height = 300;
inline constexpr std::size_t radius = 2;
inline constexpr std::size_t group_side = 16;
inline constexpr std::size_t tile_side = group_side + (2 * radius);
inline constexpr std::size_t tile_bytes = tile_side * tile_side * 4 * sizeof(std::uint32_t);

constexpr std::size_t whole_groups(std::size_t pixels) {
  return (pixels + group_side - 1) / group_side * group_side;
}

/// Rows of red, green, blue and alpha bytes.
using Pixels = std::vector<std::uint8_t>;

inline Pixels test_card() {
  Pixels pixels;
  for (std::size_t y = 0; y < height; ++y) {
    for (std::size_t x = 0; x < width; ++x) {
      for (const auto channel : {x ^ y, x * 7, y * 11, std::size_t{255}}) {
        pixels.push_back(static_cast<std::uint8_t>(channel));
      }
    }
  }
  return pixels;
}

/// The whole of `main`: `blur(source_file, pixels)` changes the pixels, and returns the kernel's
/// time in nanoseconds.
inline int blur_test_card(const std::vector<std::string>& arguments, auto blur) try {
  if (arguments.size() != 3) {
    std::cerr << "Usage: " << arguments.at(0) << " blur.cl OUTPUT.pam\n";
    return 2;
  }
  auto pixels = test_card();
  const auto nanoseconds = blur(arguments[1], pixels);
  std::cout << "The kernel took " << nanoseconds << " ns.\n";

  std::ofstream file{arguments[2], std::ios::binary};
  file << "P7\nWIDTH " << width << "\nHEIGHT " << height
       << "\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n"
       << std::string{pixels.begin(), pixels.end()};
  if (!file.flush()) {
    throw std::runtime_error{"cannot write " + arguments[2]};
  }
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
