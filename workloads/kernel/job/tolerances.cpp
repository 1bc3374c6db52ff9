#include "workloads/kernel/job/tolerances.hpp"

#include <fmt/format.h>

#include <limits>

#include <gpx/error.hpp>

#include "src/base/text.hpp"

namespace gpx::workloads::kernel {

Tolerances read_tolerances(const bench::Values& options) {
  Tolerances tolerances;
  for (const auto& text : options.texts("tolerance")) {
    const bool is_named = text.find('=') != std::string::npos;
    const auto value =
        base::parse_real_number(is_named ? base::after(text, "=") : text).value_or(-1);
    if (const bool is_valid = value >= 0; !is_valid) {
      throw InvalidArgument{fmt::format(
          "--tolerance is {}, but must be a number from 0 up, such as 1e-3, or NAME=NUMBER",
          base::quote(text))};
    }
    if (is_named) {
      tolerances.of_arguments.emplace_back(base::before(text, "="), value);
    } else {
      tolerances.general = value;
    }
  }
  for (const auto& name : options.texts("ignore")) {
    tolerances.of_arguments.emplace_back(name, std::numeric_limits<double>::infinity());
  }
  return tolerances;
}

}  // namespace gpx::workloads::kernel
