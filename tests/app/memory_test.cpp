#include <fcntl.h>

#include <algorithm>
#include <fstream>
#include <iostream>

#include "src/base/os/files.hpp"
#include "src/base/text.hpp"
#include "tests/app/app_run.hpp"

namespace gpx::test {
namespace {

struct Footprint {
  long gpx_run_peak = 0;
  long programs_heap_growth = 0;
};

long number_after(const std::string& text, std::string_view mark) {
  const std::string rest{base::after(text, mark)};
  return rest.empty() ? 0 : std::stol(rest);
}

Footprint footprint_of(const std::string& launches, const Words& options) {
  const Folder folder;
  const auto errors = base::open_file(folder.write("errors", ""), O_WRONLY);
  base::Process app{{.command = Words{in_tree("bin/gpx-run"), "--quick", "app"} + first_arm() +
                                options + subject_doing({"many=" + launches}),
                     .errors = errors.number()}};
  Footprint footprint;
  while (!app.wait_for(std::chrono::milliseconds{2})) {
    std::ifstream file{"/proc/" + std::to_string(app.id()) + "/status"};
    std::string status;
    std::getline(file, status, '\0');
    footprint.gpx_run_peak =
        std::max(footprint.gpx_run_peak, 1024 * number_after(status, "VmHWM:"));
  }
  EXPECT_EQ(app.wait().code, 0) << folder.read("errors");
  EXPECT_TRUE(mentions(folder.read("errors"), {"heap growth:"}));
  footprint.programs_heap_growth = number_after(folder.read("errors"), "heap growth:");
  return footprint;
}

// GPX_TEST_LAUNCHES asks for a longer run than CI has time for.
TEST(AppMemory, StaysBoundedInTheProgramAndInGpxRun) {
  const auto launches = base::environment_variable("GPX_TEST_LAUNCHES").value_or("20000");
  const Folder folder;
  const auto least = footprint_of("1000", {});
  for (const auto& options : {Words{}, Words{"--trace", folder / "trace.json"}}) {
    const auto [peak, growth] = footprint_of(launches, options);
    std::cout << launches << (options.empty() ? " launches" : " traced launches")
              << ": the program's heap grew by " << growth << " bytes, and gpx-run's peak was "
              << peak << " against " << least.gpx_run_peak << '\n';
    EXPECT_LT(growth, 256 << 10);
#ifndef __SANITIZE_ADDRESS__  // It holds on to what is freed.
    EXPECT_LT(peak, least.gpx_run_peak + (8 << 20));
#endif
  }
}

}  // namespace
}  // namespace gpx::test
