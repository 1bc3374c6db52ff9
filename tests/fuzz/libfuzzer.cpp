// For scripts/sanitize fuzz. GPX_FUZZ names the parser, and GPX_FUZZ_CORPUS a folder for its seeds.
#include <algorithm>
#include <cstdint>

#include <gpx/error.hpp>

#include "src/base/os/replace_file.hpp"
#include "src/base/text.hpp"
#include "tests/fuzz/parsers.hpp"

namespace {

const gpx::test::Parser& chosen() {
  static const auto& all = gpx::test::parsers();
  static const auto& parser = all.at(static_cast<std::size_t>(
      std::ranges::find(all, gpx::base::environment_variable("GPX_FUZZ").value(),
                        &gpx::test::Parser::name) -
      all.begin()));
  return parser;
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming)
extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  auto path = gpx::base::environment_variable("GPX_FUZZ_CORPUS").value() + "/seed";
  for (const auto& seed : chosen().seeds) {
    gpx::base::replace_file(path += '+', seed);
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) try {
  chosen().check({data, data + size});
  return 0;
} catch (const gpx::InvalidArgument&) {
  return 0;
}
// NOLINTEND(readability-identifier-naming)
