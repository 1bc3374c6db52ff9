#include "tests/piglit/argument.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include <gpx/error.hpp>
#include <gpx/testing/compare.hpp>

#include "src/base/text.hpp"
#include "src/hal/type_names.hpp"
#include "tests/piglit/test_file.hpp"

namespace gpx::piglit {
namespace {

std::uint64_t bits_of(ScalarType type, const std::string& word) {
  const auto real = std::strtod(word.c_str(), nullptr);
  switch (type) {
    case ScalarType::float16:
      return std::bit_cast<std::uint16_t>(static_cast<_Float16>(real));
    case ScalarType::float32:
      return std::bit_cast<std::uint32_t>(static_cast<float>(real));
    case ScalarType::float64:
      return std::bit_cast<std::uint64_t>(real);
    default:
      return std::strtoull(word.c_str(), nullptr, 0);
  }
}

double real_of(ScalarType type, std::uint64_t bits) {
  if (type == ScalarType::float16) {
    return static_cast<double>(std::bit_cast<_Float16>(static_cast<std::uint16_t>(bits)));
  }
  return type == ScalarType::float32 ? std::bit_cast<float>(static_cast<std::uint32_t>(bits))
                                     : std::bit_cast<double>(bits);
}

bool is_property(const std::string& word) {
  return word == "tolerance" || word == "normalized_coords" || word.starts_with("image_") ||
         word.ends_with("_mode");
}

bool agree(const Argument& argument, std::uint64_t actual, std::uint64_t expected) {
  const auto found = argument.properties.find("tolerance");
  const auto tolerance = found != argument.properties.end() ? std::stod(found->second) : 0;
  const auto type = argument.element.scalar;
  if (!backend::is_floating_point(type)) {
    return static_cast<double>(std::max(actual, expected) - std::min(actual, expected)) <=
           tolerance;
  }
  const auto left = real_of(type, actual);
  const auto right = real_of(type, expected);
  if (testing::ulp_distance(left, right) == 0) {
    return true;
  }
  if (argument.counts_ulp && type == ScalarType::float32) {
    return static_cast<double>(testing::ulp_distance(static_cast<float>(left),
                                                     static_cast<float>(right))) <= tolerance;
  }
  return (argument.counts_ulp ? static_cast<double>(testing::ulp_distance(left, right))
                              : std::abs(left - right)) <= tolerance;
}

}  // namespace

Argument::Argument(const std::string& line) {
  const auto words = words_of(line);
  const auto values_end = std::ranges::find_if(words, is_property);
  for (auto word = values_end; words.end() - word >= 2; word += 2) {
    properties[*word] = word[1];
  }
  counts_ulp = words.back() == "ulp";
  index = std::stoul(words.at(0));
  const std::map<std::string, ParameterKind> kinds{{"buffer", ParameterKind::buffer},
                                                   {"image", ParameterKind::image},
                                                   {"sampler", ParameterKind::sampler}};
  auto word = words.begin() + 1;
  kind = kinds.contains(*word) ? kinds.at(*word++) : ParameterKind::value;
  if (kind == ParameterKind::sampler) {
    return;
  }
  const auto type = *word++;
  if (!backend::read_type_name(base::before(type, "["), element)) {
    throw InvalidArgument{"unknown type " + type};
  }
  is_null = *word == "NULL";
  word += *word == "repeat" ? 1 : 0;
  const std::vector<std::string> values{word, values_end};
  const auto count = kind == ParameterKind::buffer ? std::stoul(std::string{base::after(type, "[")})
                                                   : values.size() / element.lanes;
  const auto stride = backend::opencl_size_of(element.scalar, element.lanes);
  const auto size = backend::size_of(element.scalar);
  bytes.resize(count * stride);
  for (std::size_t lane = 0; lane < count * element.lanes; ++lane) {
    const auto bits = bits_of(element.scalar, values.at(lane % values.size()));
    std::memcpy(&bytes[(lane / element.lanes * stride) + (lane % element.lanes * size)], &bits,
                size);
  }
}

std::string Argument::mismatch(std::span<const std::byte> actual) const {
  const auto size = backend::size_of(element.scalar);
  for (std::size_t lane = 0; lane < bytes.size() / size; ++lane) {
    std::uint64_t got = 0;
    std::uint64_t wanted = 0;
    std::memcpy(&got, &actual[lane * size], size);
    std::memcpy(&wanted, &bytes[lane * size], size);
    if (const bool is_padding = element.lanes == 3 && lane % 4 == 3;
        !is_padding && !agree(*this, got, wanted)) {
      const auto text = [&](std::uint64_t bits) {
        return backend::is_floating_point(element.scalar)
                   ? fmt::format("{:.9g}", real_of(element.scalar, bits))
                   : fmt::format("{:#x}", bits);
      };
      return fmt::format("argument {}[{}] is {}, not {}", index, lane, text(got), text(wanted));
    }
  }
  return "";
}

}  // namespace gpx::piglit
