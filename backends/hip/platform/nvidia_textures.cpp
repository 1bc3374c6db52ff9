// A texture object of NVIDIA's fixes the sampler, so an image has one for each. They are made
// through the driver, since the runtime refuses to filter an array of integers whatever the view.

#include <algorithm>

#include <gpx/sampler.hpp>

#include "backends/hip/platform/textures.hpp"

namespace gpx::hip::platform {
namespace {

CUtexObject add_texture(const CUDA_RESOURCE_DESC& resource, const CUDA_TEXTURE_DESC& settings,
                        const CUDA_RESOURCE_VIEW_DESC* view, Views& views) {
  CUtexObject object = 0;
  check(hipCUResultTohipError(cuTexObjectCreate(&object, &resource, &settings, view)),
        "cuTexObjectCreate");
  views.textures.push_back(object);
  return object;
}

/// The simplest sampler that does the same, wherever OpenCL defines the result.
std::uint32_t simplified(std::uint32_t sampler, ChannelType type) {
  const bool is_scaled = (sampler & backend::sampler_normalized) != 0;
  const auto mode = static_cast<AddressMode>((sampler & backend::sampler_address_mask) / 2);
  if (mode == AddressMode::edge || (mode >= AddressMode::repeat && !is_scaled)) {
    sampler &= ~backend::sampler_address_mask;
  }
  return type > ChannelType::float32 ? sampler & ~backend::sampler_linear : sampler;
}

CUDA_TEXTURE_DESC settings_for(std::uint32_t sampler, ChannelType type) {
  // In the order of AddressMode.
  constexpr std::array modes{CU_TR_ADDRESS_MODE_CLAMP, CU_TR_ADDRESS_MODE_CLAMP,
                             CU_TR_ADDRESS_MODE_BORDER, CU_TR_ADDRESS_MODE_WRAP,
                             CU_TR_ADDRESS_MODE_MIRROR};
  CUDA_TEXTURE_DESC settings{};
  std::ranges::fill(settings.addressMode, modes.at((sampler & backend::sampler_address_mask) / 2));
  settings.filterMode =
      (sampler & backend::sampler_linear) != 0 ? CU_TR_FILTER_MODE_LINEAR : CU_TR_FILTER_MODE_POINT;
  settings.flags =
      (is_normalized(type) ? 0U : CU_TRSF_READ_AS_INTEGER) |
      ((sampler & backend::sampler_normalized) != 0 ? CU_TRSF_NORMALIZED_COORDINATES : 0U);
  return settings;
}

CUarray_format element_of(ChannelType type) {
  // In the order of ChannelType.
  constexpr std::array elements{
      CU_AD_FORMAT_UNSIGNED_INT8, CU_AD_FORMAT_UNSIGNED_INT16, CU_AD_FORMAT_SIGNED_INT8,
      CU_AD_FORMAT_SIGNED_INT16,  CU_AD_FORMAT_HALF,           CU_AD_FORMAT_FLOAT,
      CU_AD_FORMAT_UNSIGNED_INT8, CU_AD_FORMAT_UNSIGNED_INT16, CU_AD_FORMAT_UNSIGNED_INT32,
      CU_AD_FORMAT_SIGNED_INT8,   CU_AD_FORMAT_SIGNED_INT16,   CU_AD_FORMAT_SIGNED_INT32};
  return elements.at(static_cast<std::size_t>(type));
}

}  // namespace

Views::~Views() {
  std::ignore = hipSetDevice(device);
  for (const auto texture : textures) {
    std::ignore = cuTexObjectDestroy(texture);
  }
  if (surface != 0) {
    std::ignore = hipDestroySurfaceObject(surface);
  }
}

void view_array(hipArray_t array, const backend::ImageShape& shape, backend::ImageHeader& header,
                Views& views) {
  hipResourceDesc raw{};
  raw.resType = hipResourceTypeArray;
  raw.res.array.array = array;
  check(hipCreateSurfaceObject(&views.surface, &raw), "hipCreateSurfaceObject");
  header.surface = views.surface;

  CUDA_RESOURCE_DESC resource{};
  resource.resType = CU_RESOURCE_TYPE_ARRAY;
  resource.res.array.hArray = reinterpret_cast<CUarray>(array);
  const auto extent = array_extent_of(shape);
  CUDA_RESOURCE_VIEW_DESC view{};
  view.format = static_cast<CUresourceViewFormat>(view_format_of(shape.format));
  view.width = extent.width;
  view.height = extent.height;
  view.depth = extent.depth;
  if (shape.kind != ImageKind::image3d && extent.depth != 0) {
    view.lastLayer = static_cast<unsigned>(extent.depth - 1);
  }
  const auto slot = [&](std::uint32_t sampler) -> std::uint64_t& {
    return header.textures.at(backend::ImageHeader::texture_index(sampler));
  };
  constexpr auto last_way =
      (2 * static_cast<std::uint32_t>(AddressMode::mirror)) | backend::sampler_normalized;
  // A simpler sampler has a lower number, so its texture is already made.
  for (const auto filter : {0U, backend::sampler_linear}) {
    for (auto sampler = filter; sampler <= (filter | last_way); ++sampler) {
      const auto simpler = simplified(sampler, shape.format.type);
      slot(sampler) =
          simpler != sampler
              ? slot(simpler)
              : add_texture(resource, settings_for(sampler, shape.format.type), &view, views);
    }
  }
}

void view_buffer(const backend::ImageShape& shape, backend::ImageHeader& header, Views& views) {
  const auto alignment = device_attribute(views.device, hipDeviceAttributeTextureAlignment);
  const auto lead = header.buffer % static_cast<std::uint64_t>(alignment);
  const auto pixel_bytes = shape.format.pixel_bytes();
  CUDA_RESOURCE_DESC resource{};
  resource.resType = CU_RESOURCE_TYPE_LINEAR;
  resource.res.linear = {header.buffer - lead, element_of(shape.format.type),
                         static_cast<unsigned>(shape.format.channel_count()),
                         lead + (shape.size[0] * pixel_bytes)};
  header.first_texel = static_cast<std::uint32_t>(lead / pixel_bytes);
  header.textures[0] = add_texture(resource, settings_for(0, shape.format.type), nullptr, views);
}

std::size_t texture_argument_offset() {
  return 0;
}

}  // namespace gpx::hip::platform
