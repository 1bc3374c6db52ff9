
#include "tests/icd/support/driver_test.hpp"

namespace gpx::test {
namespace {

class Macros : public DriverTest {
 protected:
  /// Those of `names` that a kernel sees defined, where `condition` must hold.
  std::set<std::string> defined_among(const std::set<std::string>& names,
                                      const std::string& condition, const char* options) {
    auto source = "#if !(" + condition + ")\n#error " + condition + "\n#endif\n";
    source += "kernel void k(global uint* out) {\n";
    for (const auto& name : names) {
      source += "#ifdef " + name + "\n*out = 1;\n#endif\n++out;\n";
    }
    const auto flags = make_buffer(context, Values(names.size()));
    launch(queue, make_kernel(build_program(context, source + "}", options), "k", flags), 1);

    std::set<std::string> defined;
    auto name = names.begin();
    for (const cl_uint flag : contents(queue, flags)) {
      if (flag != 0) {
        defined.insert(*name);
      }
      ++name;
    }
    return defined;
  }

  /// Only an extension that changes the language has a macro.
  [[nodiscard]] std::set<std::string> language_extensions() const {
    auto names = query(device, CL_DEVICE_EXTENSIONS).words();
    for (const auto* name :
         {"cl_khr_icd", "cl_khr_create_command_queue", "cl_khr_device_uuid",
          "cl_khr_extended_versioning", "cl_khr_pci_bus_info", "cl_khr_priority_hints",
          "cl_khr_throttle_hints", "cl_khr_image2d_from_buffer", "cl_amd_device_attribute_query",
          "cl_nv_device_attribute_query"}) {
      names.erase(name);
    }
    return names;
  }
};

TEST_F(Macros, EachListedExtensionIsDefinedByDefault) {
  const auto listed = language_extensions();
  EXPECT_EQ(
      defined_among(listed, "__OPENCL_C_VERSION__ == 120 && __IMAGE_SUPPORT__ && __ENDIAN_LITTLE__",
                    is_on_pocl(device) ? "-cl-std=CL1.2" : nullptr),
      listed);
}

TEST_F(Macros, TheVersionOfOpenClIsTheDevicesInEveryVersionOfTheLanguage) {
  EXPECT_EQ(defined_among({"CL_VERSION_1_2"}, "__OPENCL_VERSION__ == 300", "-cl-std=CL1.2").size(),
            1U);
}

TEST_F(Macros, OpenClC3DefinesTheListedFeaturesAndNoOthers) {
  auto listed = language_extensions();
  listed.merge(query(device, CL_DEVICE_OPENCL_C_FEATURES).names());
  auto candidates = listed;
  for (const std::string name :
       {"3d_image_writes", "atomic_order_acq_rel", "atomic_order_seq_cst", "atomic_scope_device",
        "atomic_scope_all_devices", "device_enqueue", "fp64", "generic_address_space", "images",
        "int64", "pipes", "program_scope_global_variables", "read_write_images", "subgroups",
        "work_group_collective_functions"}) {
    candidates.insert("__opencl_c_" + name);
  }
  EXPECT_EQ(defined_among(candidates, "__OPENCL_C_VERSION__ == 300 && __OPENCL_VERSION__ == 300",
                          "-cl-std=CL3.0"),
            listed);
}

}  // namespace
}  // namespace gpx::test
