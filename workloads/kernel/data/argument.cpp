#include "workloads/kernel/data/argument.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include <gpx/error.hpp>

#include "src/base/os/files.hpp"
#include "src/base/text.hpp"
#include "src/hal/type_names.hpp"
#include "workloads/kernel/data/array_file.hpp"
#include "workloads/kernel/data/declaration.hpp"
#include "workloads/kernel/data/generators.hpp"
#include "workloads/kernel/data/numbers.hpp"
#include "workloads/kernel/extents.hpp"

namespace gpx::workloads::kernel {
namespace {

using base::after;
using base::before;
using Words = std::vector<std::string>;

bool names_file(std::string_view text) {
  return text.starts_with('@') || text.starts_with("raw:@");
}

void load_file(const std::string& text, Argument& argument, const ArgumentContext& context,
               std::size_t max_bytes) {
  argument.data = read_array(argument, context.file_named(std::string{after(text, "@")}), max_bytes,
                             !text.starts_with('@'));
}

void require_type(const Type& type, std::string_view examples) {
  if (type.is_opaque()) {
    throw InvalidArgument{fmt::format(
        "its type is not known, so give @FILE, or put the type first, as in {}", examples)};
  }
}

void read_value(const std::string& text, Argument& argument, const ArgumentContext& context) {
  auto& value = argument.data;
  if (names_file(text)) {
    // A value of an unknown size is the whole file.
    const auto size = value.is_opaque() && value.size == 1 ? 0 : value.size;
    load_file(text, argument, context, base::max_file_bytes);
    if (size != 0 && value.bytes.size() != size) {
      throw InvalidArgument{
          fmt::format("it holds {} values, but must hold one", value.bytes.size() / size)};
    }
    return;
  }
  require_type(value, "float:2.5 or '{float x; int n}:2.5,4'");
  const auto runs = runs_of(value);
  // Braces may group the numbers, as in a C initialiser.
  auto list = text;
  std::erase_if(list, [&](char c) { return value.is_struct() && (c == '{' || c == '}'); });
  const auto numbers = split_outside_brackets(list, ',');
  if (numbers.size() != scalars_in(runs)) {
    throw InvalidArgument{
        fmt::format("it has {} numbers, but must have {}", numbers.size(), scalars_in(runs))};
  }
  value.resize({1});
  auto number = numbers.begin();
  for (const auto& run : runs) {
    for (std::size_t index = 0; index < run.count; ++index) {
      store(run.scalar, std::span{value.bytes}.subspan(run.offset), index,
            parse_number(*number++, run.scalar, context.names));
    }
  }
}

bool is_generator(std::string_view word) {
  return word == "zeros" || word == "iota" || word == "random";
}

/// `recipe` is a generator, and for `random` perhaps its bounds.
void generate(Array& array, const Words& recipe, const std::vector<std::size_t>& elements,
              const ArgumentContext& context) {
  // Zeros need only the size of a struct.
  if (recipe[0] != "zeros" || array.size == 1) {
    require_type(array, "float:random:100 or '{float x; int n}:random:100'");
  }
  const bool has_bounds = recipe.size() == 3 && recipe[0] == "random";
  if (!is_generator(recipe[0]) || (recipe.size() != 1 && !has_bounds)) {
    throw InvalidArgument{
        "its contents must be zeros, iota, random, random with :LOW:HIGH, or @FILE"};
  }
  array.resize(elements, context.max_bytes);
  if (has_bounds) {
    fill_randomly(array, context.seed, [&](ScalarType scalar) {
      const auto low = parse_number(recipe[1], scalar, context.names);
      const auto high = parse_number(recipe[2], scalar, context.names);
      if (low > high || !std::isfinite(high - low)) {
        throw InvalidArgument{"its bounds must be finite, the lower one first"};
      }
      return std::pair{low, high};
    });
  } else if (recipe[0] == "random") {
    fill_randomly(array, context.seed);
  } else if (recipe[0] == "iota") {
    fill_with_iota(array);
  }
}

void read_buffer(const std::string& text, Argument& buffer, const ArgumentContext& context) {
  if (names_file(text)) {
    load_file(text, buffer, context, context.max_bytes);
    return;
  }
  if (text == "null") {
    return;
  }
  auto words = split_outside_brackets(text, ':');
  if (words.size() < 2 || !is_generator(words[0])) {
    throw InvalidArgument{"a buffer must be random:N, zeros:N, iota:N, @FILE or null"};
  }
  const auto count = evaluate_size(words[1], context.names, "its count");
  words.erase(words.begin() + 1);
  generate(buffer.data, words, {count}, context);
}

/// Only the parameter's type can tell an array or a buffer from a plain image of as many sizes.
ImageKind image_kind_for(std::string_view type, std::size_t dimensions) {
  const auto is = [&](std::string_view in_opencl_c, std::string_view in_hip) {
    return type.ends_with(in_opencl_c) || type.ends_with(in_hip);
  };
  if (dimensions == 1) {
    return is("_buffer_t", "DBuffer") ? ImageKind::image1d_buffer : ImageKind::image1d;
  }
  if (is("_array_t", "DArray")) {
    return dimensions == 2 ? ImageKind::image1d_array : ImageKind::image2d_array;
  }
  return dimensions == 2 ? ImageKind::image2d : ImageKind::image3d;
}

void read_image(const std::string& text, std::string_view type, Argument& image,
                const ArgumentContext& context) {
  const auto words = split_outside_brackets(before(text, "@"), ':');
  const auto extents = words.size() >= 3 && words[0] == "image"
                           ? parse_extents(words[2], "its size", context.names)
                           : std::vector<std::uint64_t>{};
  if (extents.empty()) {
    throw InvalidArgument{
        "an image must be image:FORMAT:W[xH[xD]][:CONTENTS], such as "
        "image:rgba-unorm8:64x64:random"};
  }
  image.format = parse_image_format(words[1]);
  image.image_size = to_range(extents);
  image.image_kind = image_kind_for(type, extents.size());
  const auto [scalar, one] = channel_of(image.format.type);
  image.data = {vector_type(scalar, image.format.channel_count()), one};
  auto contents = base::join({words.begin() + 3, words.end()}, ":");
  contents += text.substr(std::min(text.find('@'), text.size()));
  const bool is_generated = words.size() > 3 && !names_file(contents);
  generate(image.data, is_generated ? split_outside_brackets(contents, ':') : Words{"zeros"},
           {extents.rbegin(), extents.rend()}, context);
  if (names_file(contents)) {
    load_file(contents, image, context, context.max_bytes);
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
  return is_generator(word) || word == "null" || word == "raw" || word.starts_with('@')
             ? ParameterKind::buffer
             : ParameterKind::value;
}

/// The type that the compiler gave for a value, or for a buffer's elements.
Type reported_type(const Parameter& parameter, ParameterKind kind, Language language) {
  const bool is_value = kind == ParameterKind::value;
  // Where a GPU's binary is all that describes a buffer, its scalar is that of the address.
  const bool is_address = !is_value && parameter.type_name.empty() && parameter.size != 0;
  if (parameter.scalar != ScalarType::unknown && !is_address) {
    return vector_type(parameter.scalar, parameter.lanes, language);
  }
  return {.size = std::max<std::size_t>(is_value ? parameter.size : parameter.element_size, 1)};
}

/// A buffer's elements may be taken as another type on purpose, but a value may not, and a struct
/// must have the size of the kernel's.
void check_named_type(const Type& named, const Type& reported, const Parameter& parameter) {
  if (parameter.kind == ParameterKind::value && !reported.is_opaque() &&
      (named.scalar != reported.scalar || named.lanes != reported.lanes)) {
    throw InvalidArgument{"it names another type than the parameter has"};
  }
  if (named.is_struct() && reported.is_opaque() && reported.size != 1 &&
      named.size != reported.size) {
    throw InvalidArgument{
        fmt::format("its fields take {} bytes with their padding, but the kernel's struct takes {}",
                    named.size, reported.size)};
  }
}

}  // namespace

Argument parse_argument(const std::string& text, const Parameter& parameter,
                        const ArgumentContext& context) {
  const auto first_word = before(before(text, "@"), ":");
  const bool has_fields = first_word.find('{') != std::string_view::npos;
  if (has_fields && text.find(':') == std::string::npos) {
    throw InvalidArgument{
        "a struct must be its fields and then its contents, as in '{float x; int n}:2.5,4'"};
  }
  const auto named = parse_type(first_word, context.language, context.names);
  const std::string rest{named ? after(text, ":") : text};
  const bool goes_by_look =
      parameter.kind == ParameterKind::unknown ||
      (kind_by_look(rest) == ParameterKind::sampler && backend::may_be_sampler(parameter));
  const auto kind = goes_by_look ? kind_by_look(rest) : parameter.kind;
  const auto reported = reported_type(parameter, kind, context.language);
  if (named) {
    check_named_type(*named, reported, parameter);
  }
  Argument argument{.kind = kind, .data = {named.value_or(reported)}, .language = context.language};
  if (kind == ParameterKind::value) {
    read_value(rest, argument, context);
  } else if (kind == ParameterKind::buffer) {
    read_buffer(rest, argument, context);
  } else if (kind == ParameterKind::image) {
    read_image(rest, parameter.type_name, argument, context);
  } else if (kind == ParameterKind::sampler) {
    argument.sampler = read_sampler(rest);
  } else if (rest.starts_with("local:")) {
    argument.local_bytes = evaluate_size(after(rest, ":"), context.names, "its size");
  } else {
    throw InvalidArgument{"local memory must be local:BYTES"};
  }
  return argument;
}

void check_twin_parameter(const Parameter& original, const Parameter& twin) {
  if (twin.kind == ParameterKind::buffer && twin.lanes == 3 && original.lanes == 3) {
    throw InvalidArgument{fmt::format(
        "the twin's {} takes {} bytes where OpenCL's takes {}; declare the twin's buffer as {}*",
        backend::type_name_of(twin.scalar, 3), vector_type(twin.scalar, 3, Language::hip).size,
        vector_type(twin.scalar, 3).size, backend::type_name_of(twin.scalar, 4))};
  }
}

}  // namespace gpx::workloads::kernel
