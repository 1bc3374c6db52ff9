#include "src/icd/objects/sampler.hpp"

#include <map>

#include "src/icd/api/entry.hpp"

namespace gpx::icd {
namespace {

// AddressMode and FilterMode are in the order of OpenCL's constants.
cl_sampler make_sampler(const std::shared_ptr<Context>& context, cl_ulong is_normalized,
                        cl_ulong address, cl_ulong filter,
                        std::vector<cl_sampler_properties> properties) {
  require(is_normalized <= CL_TRUE && address >= CL_ADDRESS_NONE &&
              address <= CL_ADDRESS_MIRRORED_REPEAT &&
              (filter == CL_FILTER_NEAREST || filter == CL_FILTER_LINEAR),
          CL_INVALID_VALUE, "a mode of the sampler is unknown");
  const auto sampler = make<Sampler>();
  sampler->context = context;
  sampler->value = {is_normalized == CL_TRUE, static_cast<AddressMode>(address - CL_ADDRESS_NONE),
                    static_cast<FilterMode>(filter - CL_FILTER_NEAREST)};
  sampler->properties = std::move(properties);
  return hand_out(sampler);
}

cl_sampler create_sampler(cl_context context, cl_bool is_normalized, cl_addressing_mode address,
                          cl_filter_mode filter) {
  return make_sampler(find<Context>(context), is_normalized, address, filter, {});
}

cl_sampler create_sampler_with_properties(cl_context handle, const cl_sampler_properties* list) {
  const auto context = find<Context>(handle);
  std::map<cl_sampler_properties, cl_sampler_properties> modes{
      {CL_SAMPLER_NORMALIZED_COORDS, CL_TRUE},
      {CL_SAMPLER_ADDRESSING_MODE, CL_ADDRESS_CLAMP},
      {CL_SAMPLER_FILTER_MODE, CL_FILTER_NEAREST}};
  auto properties = read_properties(list, CL_INVALID_VALUE, [&](auto name, auto value) {
    require(modes.contains(name), CL_INVALID_VALUE, "a property of the sampler is unknown");
    modes[name] = value;
  });
  return make_sampler(context, modes[CL_SAMPLER_NORMALIZED_COORDS],
                      modes[CL_SAMPLER_ADDRESSING_MODE], modes[CL_SAMPLER_FILTER_MODE],
                      std::move(properties));
}

Answer query_sampler(cl_sampler handle, cl_sampler_info name) {
  const auto sampler = find<Sampler>(handle);
  switch (name) {
    case CL_SAMPLER_REFERENCE_COUNT:
      return sampler->references();
    case CL_SAMPLER_CONTEXT:
      return sampler->context->handle();
    case CL_SAMPLER_NORMALIZED_COORDS:
      return sampler->value.normalized_coordinates;
    case CL_SAMPLER_ADDRESSING_MODE:
      return CL_ADDRESS_NONE + static_cast<cl_addressing_mode>(sampler->value.address);
    case CL_SAMPLER_FILTER_MODE:
      return CL_FILTER_NEAREST + static_cast<cl_filter_mode>(sampler->value.filter);
    case CL_SAMPLER_PROPERTIES:
      return sampler->properties;
    default:
      refuse_query(name);
  }
}

}  // namespace

void serve_samplers(cl_icd_dispatch& table) {
  GPX_SERVE(clCreateSampler, create_sampler);
  GPX_SERVE(clCreateSamplerWithProperties, create_sampler_with_properties);
  GPX_SERVE(clRetainSampler, retain<Sampler>);
  GPX_SERVE(clReleaseSampler, release<Sampler>);
  GPX_SERVE(clGetSamplerInfo, query_sampler);
}

}  // namespace gpx::icd
