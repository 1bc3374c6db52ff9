#include "src/compiler/clc/job.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include <gpx/error.hpp>

#include "src/base/text.hpp"

namespace gpx::backend {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Specialization, kernel, is_wide, emulates_images, constants)
}

namespace gpx::compiler {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Job, product, target, modules, libraries, options,
                                   specialization)

MathsOptions read_maths_options(const std::vector<std::string>& options, std::string_view target) {
  const auto has = [&](const char* option) { return std::ranges::count(options, option) != 0; };
  const bool is_relaxed = has("-cl-fast-relaxed-math");
  const bool is_unsafe = is_relaxed || has("-cl-unsafe-math-optimizations");
  // Unsafe maths allows flushing. NVIDIA's OpenCL then flushes, and AMD's does not.
  return {
      .is_unsafe = is_unsafe,
      .is_finite = is_relaxed || has("-cl-finite-math-only"),
      .denormals_are_zero = has("-cl-denorms-are-zero") || (is_unsafe && target.starts_with("sm_")),
      .has_exact_divide_and_sqrt = has("-cl-fp32-correctly-rounded-divide-sqrt")};
}

std::string serialize(const Job& job) {
  std::string bytes;
  nlohmann::json::to_cbor(job, bytes);
  return bytes;
}

Job parse_job(std::string_view bytes) {
  return nlohmann::json::from_cbor(bytes).get<Job>();
}

int wave_size_for(std::string_view target, const std::vector<std::string>& options) {
  const bool is_before_gfx10 = target.starts_with("gfx") && base::before(target, ":").size() == 6;
  return is_before_gfx10 || std::ranges::count(options, "-mwavefrontsize64") != 0 ? 64 : 32;
}

int ptx_architecture_for(std::string_view target) {
  const auto level =
      base::parse_whole_number(base::leading_digits(base::after(target, "sm_"))).value_or(0);
  for (const int known : {80, 70, 50}) {
    if (std::cmp_greater_equal(level, known)) {
      return known;
    }
  }
  throw InvalidArgument{
      fmt::format("unknown target {}; name one from sm_50 up", base::quote(target))};
}

}  // namespace gpx::compiler
