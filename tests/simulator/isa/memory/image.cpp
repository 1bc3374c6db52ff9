// Image instructions, and those that convert the elements of a buffer. Their operands are decoded
// here, and images/ knows the formats.
#include "../../images/images.hpp"
#include "../families.hpp"
#include "transfer.hpp"

namespace amd_sim {
namespace {

struct ImageOperands {
  Target target = Target::gfx90a;
  unsigned data = 0;
  // The registers that may hold coordinates, in order.
  std::vector<unsigned> coordinates;
  unsigned resource = 0;
  unsigned sampler = 0;
  U64 channels = 0;
  // With a16 or d16, two coordinates or channels share a register.
  bool short_coordinates = false;
  bool short_data = false;
  // On gfx11, an instruction for 2D arrays has the layer third even if the image is a 1D array.
  bool has_layer_third = false;
};

// One lane's part in an image instruction.
class ImageAccess {
 public:
  ImageAccess(Wave& wave, const ImageOperands& operands, unsigned lane)
      : wave_(wave),
        operands_(operands),
        lane_(lane),
        descriptor_(&wave.scalars[operands.resource], 8) {}

  void load() const { put(load_texel(operands_.target, memory(), descriptor_, position())); }
  void store() const { store_texel(operands_.target, memory(), descriptor_, position(), get()); }
  void measure() const { put(image_size(operands_.target, descriptor_)); }

  void load_from_buffer() const {
    put(load_element(operands_.target, memory(), descriptor_.first<4>(), index()));
  }
  void store_in_buffer() const {
    store_element(operands_.target, memory(), descriptor_.first<4>(), index(), get());
  }

  void sample() const {
    std::array<F32, 3> at{};
    std::ranges::transform(position(), at.begin(), [&](U32 bits) {
      return operands_.short_coordinates ? static_cast<F32>(from_bits<F16>(bits))
                                         : from_bits<F32>(bits);
    });
    const SamplerDescriptor sampler(&wave_.scalars[operands_.sampler], 4);
    put(sample_texel(operands_.target, memory(), descriptor_, sampler, at));
  }

 private:
  [[nodiscard]] Memory& memory() const { return wave_.group->memory(); }
  [[nodiscard]] U32& word(unsigned index) const { return wave_.vectors[index][lane_]; }
  [[nodiscard]] U32 index() const { return word(operands_.coordinates.front()); }

  [[nodiscard]] std::array<U32, 3> position() const {
    const unsigned in_a_word = operands_.short_coordinates ? 2 : 1;
    const unsigned width = 32 / in_a_word;
    std::array<U32, 3> at{};
    for (unsigned axis = 0; axis < coordinate_count(operands_.target, descriptor_); ++axis) {
      const unsigned slot =
          operands_.has_layer_third && is_layer(operands_.target, descriptor_, axis) ? 2 : axis;
      if (slot / in_a_word >= operands_.coordinates.size()) {
        throw Fault("too few coordinates for the image");
      }
      at[axis] =
          field(word(operands_.coordinates[slot / in_a_word]), slot % in_a_word * width, width);
    }
    return at;
  }

  // Compilers use d16 only for halves, never for integers.
  void put(const Texel& texel) const {
    unsigned slot = 0;
    for (const unsigned channel : LaneSet(operands_.channels)) {
      if (operands_.short_data) {
        const U16 half = bits_of(static_cast<F16>(from_bits<F32>(texel[channel])));
        U32& pair = word(operands_.data + slot / 2);
        pair = slot % 2 == 0 ? half : packed(static_cast<U16>(pair), half);
      } else {
        word(operands_.data + slot) = texel[channel];
      }
      ++slot;
    }
  }

  [[nodiscard]] Texel get() const {
    Texel texel{};
    unsigned slot = 0;
    for (const unsigned channel : LaneSet(operands_.channels)) {
      if (operands_.short_data) {
        const F16 half = from_bits<F16>(word(operands_.data + slot / 2) >> (slot % 2 * 16));
        texel[channel] = bits_of(static_cast<F32>(half));
      } else {
        texel[channel] = word(operands_.data + slot);
      }
      ++slot;
    }
    return texel;
  }

  Wave& wave_;
  const ImageOperands& operands_;
  unsigned lane_;
  ImageDescriptor descriptor_;
};

// data, coordinates, resource, [sampler].
ImageOperands take_image_operands(Statement& statement) {
  const bool samples = statement.name.starts_with("image_sample");
  statement.require_operands(samples ? 4 : 3);
  Modifiers& modifiers = statement.modifiers;
  // gfx9 does not encode how many registers the coordinates take.
  const unsigned first = statement.operands[1].index;
  const std::vector<unsigned> in_a_row = {first, first + 1, first + 2};
  // The descriptor gives the image's type, and only a sampler normalizes coordinates.
  modifiers.ignore({"da"});
  if (!samples) {
    modifiers.ignore({"unorm"});
  }
  ignore_cache_policy(modifiers);
  return {.target = statement.target,
          .data = statement.operands[0].index,
          .coordinates = statement.scattered.empty() ? in_a_row : statement.scattered,
          .resource = statement.operands[2].index,
          .sampler = statement.operands.back().index,
          .channels = static_cast<U64>(modifiers.take_number("dmask").value_or(0)),
          .short_coordinates = modifiers.take_flag("a16"),
          .short_data = modifiers.take_flag("d16"),
          .has_layer_third = modifiers.take("dim") == "SQ_RSRC_IMG_2D_ARRAY"};
}

using Access = void (ImageAccess::*)() const;

Action for_each_lane(Access access, const ImageOperands& operands) {
  return [=](Wave& wave) {
    for (const unsigned lane : wave.active()) {
      (ImageAccess(wave, operands, lane).*access)();
    }
  };
}

// data, index, resource, scalar offset. The name ends in its channels, as in "format_xyz".
Action bind_formatted_buffer(Statement& statement) {
  statement.require_operands(4);
  const Operand& offset = statement.operands[3];
  if (!statement.modifiers.take_flag("idxen") || offset.is_register() || offset.integer != 0) {
    throw Fault("a buffer with a format takes only an index");
  }
  ignore_cache_policy(statement.modifiers);
  const std::string& name = statement.name;
  return for_each_lane(name.starts_with("buffer_load") ? &ImageAccess::load_from_buffer
                                                       : &ImageAccess::store_in_buffer,
                       {.target = statement.target,
                        .data = statement.operands[0].index,
                        .coordinates = {statement.operands[1].index},
                        .resource = statement.operands[2].index,
                        .channels = (U64{1} << (name.size() - name.rfind('_') - 1)) - 1,
                        .short_data = name.find("d16") != std::string::npos});
}

}  // namespace

Action bind_image(Statement& statement) {
  if (statement.name.starts_with("buffer_") &&
      statement.name.find("_format_") != std::string::npos &&
      statement.name.find("_hi_") == std::string::npos) {
    return bind_formatted_buffer(statement);
  }
  // Images have one mipmap level.
  static const Named<Access> accesses = {{"image_load", &ImageAccess::load},
                                         {"image_store", &ImageAccess::store},
                                         {"image_sample", &ImageAccess::sample},
                                         {"image_sample_lz", &ImageAccess::sample},
                                         {"image_get_resinfo", &ImageAccess::measure}};
  const auto* access = look_up(accesses, statement.name);
  if (!access) {
    return {};
  }
  return for_each_lane(*access, take_image_operands(statement));
}

}  // namespace amd_sim
