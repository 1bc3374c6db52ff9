#include "workloads/kernel/data/argument.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include <gpx/error.hpp>

#include "src/base/text.hpp"
#include "src/hal/type_names.hpp"
#include "workloads/kernel/extents.hpp"

namespace gpx::workloads::kernel {
namespace {

using base::after;
using base::before;
using base::quote;
using Words = std::vector<std::string>;

Number parse_integer(std::string_view text, ScalarType type) {
  const bool is_negative = text.starts_with('-');
  auto digits = text.substr(is_negative ? 1 : 0);
  const bool is_hexadecimal = digits.starts_with("0x");
  digits.remove_prefix(is_hexadecimal ? 2 : 0);
  std::uint64_t magnitude = 0;
  const auto* end = std::to_address(digits.end());
  const auto [stop, error] =
      std::from_chars(std::to_address(digits.begin()), end, magnitude, is_hexadecimal ? 16 : 10);
  const auto value = (is_negative ? -1 : 1) * static_cast<Number>(magnitude);
  if (const auto [low, high] = range_of_integer(type);
      error != std::errc{} || stop != end || value < low || value > high) {
    throw InvalidArgument{fmt::format("{} must be a whole number from {} to {}", quote(text),
                                      to_text(type, low), to_text(type, high))};
  }
  return value;
}

Number parse_number(const std::string& text, ScalarType type) {
  if (!backend::is_floating_point(type)) {
    return parse_integer(text, type);
  }
  const auto value = base::parse_real_number(text);
  std::array<std::byte, sizeof(double)> stored{};
  store(type, stored, 0, value.value_or(0));
  if (!value || std::isinf(load(type, stored, 0)) != std::isinf(*value)) {
    throw InvalidArgument{fmt::format("{} must be a number that a {} can hold", quote(text),
                                      backend::type_name_of(type, 1))};
  }
  return *value;
}

void require_type(const Array& array) {
  if (array.scalar == ScalarType::unknown) {
    throw InvalidArgument{
        "its type is not known, so give @FILE, or put the type first, as in float:random:100"};
  }
}

void read_value(const std::string& text, Array& value, const ArgumentContext& context) {
  if (text.starts_with('@')) {
    const auto file = context.file_named(text.substr(1));
    value.read(file.path, file.name);
    if (value.scalar != ScalarType::unknown && value.scalars() != value.stored_lanes()) {
      throw InvalidArgument{fmt::format("it holds {} values, but must hold one",
                                        value.scalars() / value.stored_lanes())};
    }
    return;
  }
  require_type(value);
  const auto lanes = base::split(text, ',');
  if (lanes.size() != value.lanes) {
    throw InvalidArgument{
        fmt::format("it has {} numbers, but must have {}", lanes.size(), value.lanes)};
  }
  value.resize({1});
  for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
    store(value.scalar, value.bytes, lane, parse_number(lanes[lane], value.scalar));
  }
}

bool is_generator(std::string_view word) {
  return word == "zeros" || word == "iota" || word == "random";
}

/// `recipe` is a generator, and for `random` perhaps its bounds.
void generate(Array& array, const Words& recipe, const std::vector<std::size_t>& elements,
              std::uint64_t seed, std::size_t max_bytes) {
  require_type(array);
  const bool has_bounds = recipe.size() == 3 && recipe[0] == "random";
  if (!is_generator(recipe[0]) || (recipe.size() != 1 && !has_bounds)) {
    throw InvalidArgument{
        "its contents must be zeros, iota, random, random with :LOW:HIGH, or @FILE"};
  }
  auto size = array.scalar_size() * array.stored_lanes();
  for (const auto extent : elements) {
    if (__builtin_mul_overflow(size, extent, &size) || size > max_bytes) {
      throw OutOfMemory{"it is more than the device can hold, which is " +
                        base::format_bytes(max_bytes)};
    }
  }
  array.resize(elements);
  if (has_bounds) {
    const auto low = parse_number(recipe[1], array.scalar);
    const auto high = parse_number(recipe[2], array.scalar);
    if (low > high || !std::isfinite(high - low)) {
      throw InvalidArgument{"its bounds must be finite, the lower one first"};
    }
    array.fill_randomly(seed, low, high);
  } else if (recipe[0] == "random") {
    array.fill_randomly(seed);
  } else if (recipe[0] == "iota") {
    array.fill_with_iota();
  }
}

void read_buffer(const std::string& text, Array& array, const ArgumentContext& context) {
  if (text.starts_with('@')) {
    const auto file = context.file_named(text.substr(1));
    array.read(file.path, file.name, context.max_bytes);
    return;
  }
  if (text == "null") {
    return;
  }
  auto words = base::split(text, ':');
  if (words.size() < 2 || !is_generator(words[0])) {
    throw InvalidArgument{"a buffer must be random:N, zeros:N, iota:N, @FILE or null"};
  }
  const auto count = evaluate_size(words[1], context.names, "its count");
  words.erase(words.begin() + 1);
  generate(array, words, {count}, context.seed, context.max_bytes);
}

void read_image(const std::string& text, Argument& image, const ArgumentContext& context) {
  const auto words = base::split(before(text, "@"), ':');
  if (words.size() < 3 || words[0] != "image" ||
      words[2].find_first_of("x,") == std::string::npos) {
    throw InvalidArgument{
        "an image must be image:FORMAT:WxH[xD][:CONTENTS], such as image:rgba-unorm8:64x64:random"};
  }
  image.format = parse_image_format(words[1]);
  const auto extents = parse_extents(words[2], "its size", context.names);
  image.image_size = to_range(extents);
  const auto [scalar, one] = channel_of(image.format.type);
  image.data = {scalar, static_cast<std::size_t>(image.format.channels), one};
  const std::string file{after(text, "@")};
  generate(
      image.data,
      words.size() > 3 && file.empty() ? Words{words.begin() + 3, words.end()} : Words{"zeros"},
      {extents.rbegin(), extents.rend()}, context.seed, context.max_bytes);
  if (!file.empty()) {
    const auto blank = image.data;
    image.data.read(context.file_named(file).path, file, context.max_bytes);
    if (image.data.bytes.size() != blank.bytes.size()) {
      throw InvalidArgument{fmt::format("{} has {} bytes of pixels, but must have {}", quote(file),
                                        image.data.bytes.size(), blank.bytes.size())};
    }
    image.data.shape = blank.shape;
  }
}

Sampler read_sampler(const std::string& text) {
  constexpr std::array address_modes{"none", "edge", "clamp", "repeat", "mirror"};
  const auto words = base::split(base::replace_all(text, ":", ","), ',');
  Sampler sampler;
  for (std::size_t index = 0; index < words.size(); ++index) {
    const auto& word = words[index];
    const auto* mode = std::ranges::find(address_modes, word);
    const bool is_filter = word == "nearest" || word == "linear";
    if (index == 0 ? word != "sampler"
                   : mode == address_modes.end() && !is_filter && word != "normalized") {
      throw InvalidArgument{
          "a sampler must be sampler[:WORDS], with nearest or linear; none, edge, clamp, repeat or "
          "mirror; and normalized"};
    }
    if (mode != address_modes.end()) {
      sampler.address = static_cast<AddressMode>(mode - address_modes.begin());
    }
    if (word == "linear") {
      sampler.filter = FilterMode::linear;
    }
    sampler.normalized_coordinates |= word == "normalized";
  }
  return sampler;
}

/// For a parameter of which the compiler gave only a size.
ParameterKind kind_by_look(const std::string& text) {
  const auto word = before(text, ":");
  if (word == "local" || word == "image") {
    return word == "local" ? ParameterKind::local_memory : ParameterKind::image;
  }
  if (word == "sampler") {
    return ParameterKind::sampler;
  }
  return is_generator(word) || word == "null" || word.starts_with('@') ? ParameterKind::buffer
                                                                       : ParameterKind::value;
}

}  // namespace

Argument parse_argument(const std::string& text, const Parameter& parameter,
                        const ArgumentContext& context) {
  auto typed = parameter;
  const bool names_type = backend::read_type_name(before(text, ":"), typed);
  if (names_type && parameter.kind == ParameterKind::value &&
      parameter.scalar != ScalarType::unknown &&
      (typed.scalar != parameter.scalar || typed.lanes != parameter.lanes)) {
    throw InvalidArgument{"it names another type than the parameter has"};
  }
  const std::string rest{names_type ? after(text, ":") : text};
  const bool goes_by_look =
      parameter.kind == ParameterKind::unknown ||
      (kind_by_look(rest) == ParameterKind::sampler && backend::may_be_sampler(parameter));
  Argument argument{.kind = goes_by_look ? kind_by_look(rest) : parameter.kind,
                    .data = {typed.scalar, typed.lanes}};
  if (argument.kind == ParameterKind::value) {
    read_value(rest, argument.data, context);
  } else if (argument.kind == ParameterKind::buffer) {
    read_buffer(rest, argument.data, context);
  } else if (argument.kind == ParameterKind::image) {
    read_image(rest, argument, context);
  } else if (argument.kind == ParameterKind::sampler) {
    argument.sampler = read_sampler(rest);
  } else if (rest.starts_with("local:")) {
    argument.local_bytes = evaluate_size(after(rest, ":"), context.names, "its size");
  } else {
    throw InvalidArgument{"local memory must be local:BYTES"};
  }
  return argument;
}

std::vector<std::byte> read_expected(const Argument& argument, const bench::File& file) {
  const auto size = argument.data.bytes.size();
  Array expected{argument.data.scalar, argument.data.lanes};
  expected.read(file.path, file.name, size + base::max_file_bytes);
  if (expected.bytes.size() != size) {
    throw InvalidArgument{fmt::format("{} has {} bytes of data, but must have {}", quote(file.name),
                                      expected.bytes.size(), size)};
  }
  return std::move(expected.bytes);
}

void check_saveable(const Argument& /*argument*/, const std::string& file_name) {
  if (base::lowercase(file_name).ends_with(".png")) {
    throw InvalidArgument{quote(file_name) + " names a PNG file; save .npy or raw bytes"};
  }
}

std::string encode_for_file(const Argument& argument, std::span<const std::byte> bytes,
                            const std::string& file_name) {
  auto array = argument.data;
  array.bytes.assign(bytes.begin(), bytes.end());
  return array.contents_for(file_name);
}

}  // namespace gpx::workloads::kernel
