#pragma once

#include <nlohmann/json.hpp>

#include "tests/support/device_test.hpp"
#include "tests/support/folder.hpp"
#include "tests/support/programs.hpp"

namespace gpx::test {

using nlohmann::json;

template <class T>
std::string raw(const std::vector<T>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

/// Runs `gpx-run kernel` on one target, and keeps the results.
class KernelFixture : public ::testing::TestWithParam<Target> {
 protected:
  [[nodiscard]] std::string file_of(const std::string& text,
                                    const std::string& stem = "my k") const {
    const auto language = GetParam().language;
    return folder.write(stem + (language == Language::hip ? ".hip" : ".cl"),
                        in_either_language(language) + text);
  }

  base::ProcessOutput launch(Words arguments) {
    arguments.insert(arguments.end(),
                     {"--device", GetParam().selector, "--quick", "--format=json"});
    auto output = run("bin/gpx-run", arguments);
    report = output.output.empty() ? json::object() : json::parse(output.output);
    results = report.value("results", json{});
    return output;
  }

  base::ProcessOutput saxpy(Words more) {
    more.insert(more.begin(),
                {"kernel",
                 file_of("KERNEL void saxpy(GLOBAL float* y, GLOBAL const float* x, float a) "
                         "{ y[ID(0)] += a * x[ID(0)]; }"),
                 "--global=4"});
    return launch(more);
  }

  Folder folder;
  json report;
  json results;
};

}  // namespace gpx::test
