#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "tests/support/device_test.hpp"

namespace gpx::test {

/// For OpenCL C's built-in functions.
class BuiltinTest : public DeviceTest {
 protected:
  [[nodiscard]] bool has(const std::string& extension) const {
    return std::ranges::count(device.info().extensions, extension) != 0;
  }

  [[nodiscard]] bool is_on_amd() const { return device.info().architecture.starts_with("gfx"); }

  /// The kernel `k`, with every extension of the device enabled that needs it.
  [[nodiscard]] Kernel kernel_with(const std::string& text, const std::string& options) const {
    std::string pragmas;
    for (const std::string extension : {"cl_khr_fp16", "cl_amd_media_ops", "cl_amd_media_ops2"}) {
      pragmas += has(extension) ? "#pragma OPENCL EXTENSION " + extension + " : enable\n" : "";
    }
    return device.build(Source::from_text(pragmas + text, language()), {.options = options})
        .kernel("k");
  }

  /// Returns each case's `expression` for each input. `declarations` gives the expressions their
  /// variables from `in`, the work-item's input. `Word` is `word` in OpenCL C, and is what both the
  /// inputs and the results are made of.
  template <class Word, class Input, class Case>
  [[nodiscard]] std::vector<std::vector<Word>> evaluate(const std::string& word,
                                                        const std::string& declarations,
                                                        const std::vector<Case>& cases,
                                                        const std::vector<Input>& inputs,
                                                        const std::string& options = {}) const {
    auto text = "kernel void k(global " + word + "* out, global const " + word + "* in) {\n" +
                "out += get_global_id(0);\n" + "in += get_global_id(0) * " +
                std::to_string(sizeof(Input) / sizeof(Word)) + ";\n" + declarations;
    for (const auto& next : cases) {
      text += "\n*out = (" + next.expression + "); out += get_global_size(0);";
    }
    const auto out = device.create_buffer(cases.size() * inputs.size() * sizeof(Word));
    queue.launch(kernel_with(text + "}", options), {.global = inputs.size()}, out,
                 device.create_buffer(inputs));
    std::vector<std::vector<Word>> results;
    const auto all = contents<Word>(out);
    for (auto row = all.begin(); row != all.end(); row += std::ssize(inputs)) {
      results.emplace_back(row, row + std::ssize(inputs));
    }
    return results;
  }
};

/// The devices whose selector starts with `backend`, in OpenCL C.
inline std::vector<Target> builtin_targets(const std::string& backend) {
  auto targets = all_targets();
  std::erase_if(targets, [&](const Target& target) {
    return target.language != Language::opencl_c || !target.selector.starts_with(backend);
  });
  return targets;
}

}  // namespace gpx::test

#define GPX_IN_OPENCL_C_ON(Suite, backend)                                                      \
  INSTANTIATE_TEST_SUITE_P(On, Suite, ::testing::ValuesIn(gpx::test::builtin_targets(backend)), \
                           gpx::test::name_of);                                                 \
  GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(Suite)
