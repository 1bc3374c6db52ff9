#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <random>
#include <tuple>

#include <gpx/error.hpp>

#include "kernels/cl/sha256_tuned.hpp"
#include "kernels/hip/sha256_tuned.hpp"
#include "src/base/digest.hpp"
#include "workloads/common/cases.hpp"
#include "workloads/common/programs.hpp"
#include "workloads/sha256/hasher.hpp"
#include "workloads/sha256/padding.hpp"
#include "workloads/workloads.hpp"

namespace gpx::workloads {
namespace {

constexpr double millisecond = 1e-3;
constexpr std::string_view message = "gpx";

/// From the source text to the first result, since some runtimes compile at the first launch.
class BuildJob final : public bench::Job {
 public:
  explicit BuildJob(const bench::Setup& setup)
      : device_{setup.device},
        is_cold_{setup.parameters.text("cache") == "cold"},
        source_{GPX_KERNEL_SOURCE(sha256_tuned, setup.language)},
        options_{hash_options(device_.info(), true)},
        message_{device_.create_buffer(std::string{message}.append(sha256::overread, ' '))},
        padding_{device_.create_buffer(std::array{sha256::padding_for(message.size())})},
        digest_{device_.create_buffer(sizeof(sha256::Digest))} {
    options_.defines.emplace_back("ALIGNMENT=16");
    compiler_ = device_.build(source_, options_).compiler();
    if (!is_cold_ && !device_.build(source_, options_).is_from_cache()) {
      throw Unsupported{"the program cache is off, or its folder cannot be written"};
    }
    options_.use_cache = !is_cold_;
    if (is_cold_) {
      // A runtime loads its compiler at its first build, which is not to be timed.
      const std::string_view macros =
          setup.language == Language::hip
              ? "#define KERNEL __global__\n#define GLOBAL\n#define uint unsigned"
              : "#define KERNEL kernel\n#define GLOBAL global";
      std::ignore = device_.build(unseen_after(macros), options_);
    }
  }

  [[nodiscard]] bench::JobInfo info() const override {
    return {.work = millisecond,
            .details = {{"compiler", compiler_}},
            .has_device_time = false,
            .needs_warm_up = !is_cold_};
  }

  void poison(const Queue& queue) override { queue.fill(digest_, poison_word); }

  void run(const Queue& queue) override {
    const auto kernel =
        device_.build(is_cold_ ? unseen_after(source_.text()) : source_, options_).kernel("sha256");
    queue.launch(kernel, {.global = 1}, message_, std::uint64_t{0}, std::uint64_t{message.size()},
                 std::uint64_t{1}, digest_, padding_, 1U);
    queue.finish();
  }

  bench::Check check(const Queue& queue) override {
    sha256::Digest digest{};
    queue.read(digest_, digest);
    const auto actual = fmt::format("{:02x}", fmt::join(digest, ""));
    const auto expected = base::digest_of(message);
    return {actual == expected
                ? ""
                : fmt::format("the digest is {}, but OpenSSL gives {}", actual, expected)};
  }

 private:
  /// Runtimes have caches of their own, some keyed by compiled code, so the code must change.
  [[nodiscard]] Source unseen_after(std::string_view text) const {
    std::random_device entropy;
    return Source::from_text(
        fmt::format("{}\nKERNEL void unseen(GLOBAL uint* out) {{ out[0] = {}u; out[1] = {}u; }}\n",
                    text, entropy(), entropy()),
        source_.language(), source_.name());
  }

  Device device_;
  bool is_cold_;
  Source source_;
  BuildOptions options_;
  Buffer message_;
  Buffer padding_;
  Buffer digest_;
  std::string compiler_;
};

}  // namespace

bench::Workload build_workload() {
  return {.name = "build",
          .summary = "The time from the SHA-256 program's source to its first result",
          .unit = "ms",
          .better = bench::Better::lower,
          .options = {choice_list("cache", "compile, or load from gpx's cache", {"cold", "warm"})},
          .cases = case_for_each("cache"),
          .prepare = [](const bench::Setup& setup) { return std::make_unique<BuildJob>(setup); }};
}

}  // namespace gpx::workloads
