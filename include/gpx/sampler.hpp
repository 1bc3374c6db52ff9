#pragma once

namespace gpx {

/// What a read outside an image gives (`cl_addressing_mode`).
enum class AddressMode {
  none,    ///< Anything: the kernel promises to stay inside.
  edge,    ///< The nearest pixel.
  clamp,   ///< Zero, with an alpha of 1 if the format has none.
  repeat,  ///< Needs normalised coordinates.
  mirror,  ///< Needs normalised coordinates.
};

/// `cl_filter_mode`. `linear` is for channels that are read as floats.
enum class FilterMode { nearest, linear };

/// The argument for a `sampler_t` (`clCreateSampler`). A plain value, for any device.
struct Sampler {
  bool normalized_coordinates = false;
  AddressMode address = AddressMode::edge;
  FilterMode filter = FilterMode::nearest;
};

}  // namespace gpx
