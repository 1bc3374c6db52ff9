#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include <gpx/kernel.hpp>

namespace gpx::backend {

/// `BuildOptions::resolve_elements` travels as this define in a request's text, which makes it a
/// part of the cache key.
inline constexpr const char* resolve_elements_macro = "GPX_RESOLVE_ELEMENTS";

std::size_t size_of(ScalarType type);
bool is_floating_point(ScalarType type);

/// OpenCL's name: "uint", "float4".
std::string type_name_of(ScalarType type, std::size_t lanes);

/// "saxpy(float* y, float a)"
std::string signature_of(const KernelInfo& kernel);

/// Sets `scalar` and `lanes` from a built-in type's name in OpenCL C or C++, without qualifiers or
/// `*`. Returns whether the name is one.
bool read_type_name(std::string_view name, Parameter& parameter);

/// Whether the parameter could be a typedef of `sampler_t`. Where gpx compiles samplers as
/// integers, such a typedef cannot be told from one of `uint`.
bool may_be_sampler(const Parameter& parameter);

/// The size in OpenCL C, where a three-lane vector is as large as a four-lane one.
std::size_t opencl_size_of(ScalarType type, std::size_t lanes);

}  // namespace gpx::backend
