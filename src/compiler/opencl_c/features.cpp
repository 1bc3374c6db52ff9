#include "src/compiler/opencl_c/features.hpp"

#include "src/base/text.hpp"

namespace gpx::compiler {

// Both vendors have the same language, since gpx's libraries supply what either lacks.
std::vector<std::string> extensions_of(std::string_view /*target*/) {
  return {"cl_amd_media_ops",
          "cl_amd_media_ops2",
          "cl_khr_3d_image_writes",
          "cl_khr_byte_addressable_store",
          "cl_khr_fp16",
          "cl_khr_fp64",
          "cl_khr_global_int32_base_atomics",
          "cl_khr_global_int32_extended_atomics",
          "cl_khr_int64_base_atomics",
          "cl_khr_int64_extended_atomics",
          "cl_khr_local_int32_base_atomics",
          "cl_khr_local_int32_extended_atomics",
          "cl_khr_subgroup_shuffle",
          "cl_khr_subgroup_shuffle_relative",
          "cl_khr_subgroups"};
}

std::vector<std::string> opencl_c_features() {
  return {"__opencl_c_3d_image_writes",
          "__opencl_c_atomic_order_acq_rel",
          "__opencl_c_atomic_order_seq_cst",
          "__opencl_c_atomic_scope_all_devices",
          "__opencl_c_atomic_scope_device",
          "__opencl_c_fp64",
          "__opencl_c_generic_address_space",
          "__opencl_c_images",
          "__opencl_c_int64",
          "__opencl_c_program_scope_global_variables",
          "__opencl_c_read_write_images",
          "__opencl_c_subgroups",
          "__opencl_c_work_group_collective_functions"};
}

std::vector<std::string> feature_options(std::string_view target) {
  // clang defines this one by itself, for every device of the full profile.
  auto features_of_3_0 = opencl_c_features();
  std::erase(features_of_3_0, "__opencl_c_int64");
  // These only lift restrictions of the language, and clang offers them for every GPU.
  const std::vector<std::string> clang_extensions{
      "__cl_clang_bitfields", "__cl_clang_function_pointers",
      "__cl_clang_non_portable_kernel_param_types", "__cl_clang_variadic_functions",
      "cl_clang_storage_class_specifiers"};

  std::string offered = "-cl-ext=-all";
  for (const auto& names : {extensions_of(target), features_of_3_0, clang_extensions}) {
    offered += ",+" + base::join(names, ",+");
  }
  // clang defines no macro for a name that it does not know, or not in this version of the
  // language. on_hip.h takes back the feature, which clang's own header must see, before 2.0.
  std::vector<std::string> options{"-Xclang", offered, "-D__opencl_c_atomic_scope_all_devices"};
  for (const auto& extension : extensions_of(target)) {
    options.push_back("-D" + extension);
  }
  return options;
}

}  // namespace gpx::compiler
