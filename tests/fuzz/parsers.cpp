#include "tests/fuzz/parsers.hpp"

#include <gpx/error.hpp>

#include "src/base/digest.hpp"
#include "src/base/os/files.hpp"
#include "src/base/selector.hpp"
#include "src/base/text.hpp"
#include "src/code/object/bundle_file.hpp"
#include "src/harness/results/formats.hpp"
#include "src/report/page/page.hpp"
#include "workloads/kernel/data/argument.hpp"
#include "workloads/kernel/data/fitting.hpp"
#include "workloads/kernel/data/npy.hpp"

namespace gpx::test {
namespace {

namespace kernel = workloads::kernel;

void require(bool holds, const char* property) {
  if (!holds) {
    throw std::logic_error{property};
  }
}

void check_selector(const std::string& text) {
  const auto selector = base::parse_selector(text);
  const auto again = base::parse_selector(selector.backend + ":" + selector.which);
  require(again.backend == selector.backend && again.which == selector.which,
          "a selector reads the same when it is written out");
}

void check_size(const std::string& text) {
  const auto size = base::parse_size(text, "it");
  require(size >= std::stoull(text) && size % std::stoull(text) == 0,
          "a size is a multiple of its digits");
}

void check_words(const std::string& text) {
  require(base::join(base::split_words(text), "").size() <= text.size(),
          "words are parts of their text");
}

/// The first three bytes choose the parameter.
void check_argument(const std::string& input) {
  if (input.size() < 3 || input.find('@') != std::string::npos) {
    throw InvalidArgument{"it names no parameter, or names a file"};
  }
  const auto choice = [&](std::size_t index, unsigned count) {
    return static_cast<unsigned char>(input[index] - '0') % count;
  };
  Parameter parameter;
  parameter.kind = static_cast<ParameterKind>(choice(0, 6));
  parameter.scalar = static_cast<ScalarType>(choice(1, 12));
  parameter.lanes = choice(2, 4) + 1;
  constexpr std::size_t max_bytes = 4096;
  try {
    const auto data =
        kernel::parse_argument(input.substr(3), parameter,
                               {.seed = 1, .max_bytes = max_bytes, .names = {{"N", "3"}}})
            .data;
    require(data.bytes.size() <= max_bytes && data.bytes.size() % data.size == 0,
            "an argument has whole elements, and fits");
  } catch (const OutOfMemory& error) {
    throw InvalidArgument{error.what()};
  }
}

void check_npy(const std::string& bytes) {
  const auto array = kernel::parse_npy(bytes, "it");
  const auto again = kernel::parse_npy(kernel::format_npy(array, array.shape, array.bytes), "it");
  require(again.scalar == array.scalar && again.shape == array.shape &&
              again.bytes == array.bytes && again.fields.size() == array.fields.size(),
          "an array reads the same when it is written out");
  const auto fitted = kernel::fit_to_elements(array, {}, Language::opencl_c, SIZE_MAX, "it");
  require(fitted.elements() == array.elements(), "laying out structs keeps their number");
}

std::string npy_of(const std::string& buffer) {
  const auto array = kernel::parse_argument(buffer, {}, {.max_bytes = 4096}).data;
  return kernel::format_npy(array, array.shape, array.bytes);
}

/// The input gets a right checksum, or nearly nothing would reach the parser behind that.
void check_bundle(const std::string& body) {
  const auto again = [](const std::string& bytes) {
    return code::to_bundle_file(code::parse_bundle_file(bytes, "it"));
  };
  const auto written = again("gpx bundle 1\n" + base::digest_of(body) + "\n" + body);
  require(again(written) == written, "a bundle reads the same when it is written out");
}

void check_result_file(const std::string& text) {
  const auto run = bench::parse_result_file(text, "it");
  require(!bench::render(run.report, "table").empty(), "a result file can be shown");
  require(bench::to_html({run, run}, bench::Relation::first_is_baseline).find("<script") ==
              std::string::npos,
          "names stay text in the page");
}

std::string sample(const std::string& name) {
  return base::read_file(SAMPLES "/" + name);
}

}  // namespace

const std::vector<Parser>& parsers() {
  static const std::vector<Parser> all{
      {"selector", check_selector, {"hip", "opencl:1", "OpenCL: gfx90a:xnack-"}},
      {"size", check_size, {"1", "4KiB", "16 GB", "18446744073709551615"}},
      {"words", check_words, {R"(-D "A=b c" -I 'd e' f\ g)"}},
      {"argument",
       check_argument,
       {"1:31,2.5,-3e2,4", "110-0x7f", "250random:100:-5:5", "2:2iota:7", "200half:zeros:1K",
        "250null", "200{char a; float3 b[N]}:random:N*2:0:N", "100{int,{half x,y} z}:N,{1,-N}",
        "350local:1KiB", "400image:rg-unorm16:4x3x2:random",
        "500sampler:linear,repeat,normalized"}},
      {"npy",
       check_npy,
       {npy_of("short2:iota:3"), npy_of("{char a; {short b[5]} c[2]; double d}:iota:2")}},
      {"bundle",
       check_bundle,
       {std::string{base::after(base::after(sample("bundle-1.gpx"), "\n"), "\n")}}},
      {"results", check_result_file, {sample("result-schema-1.json")}}};
  return all;
}

}  // namespace gpx::test
