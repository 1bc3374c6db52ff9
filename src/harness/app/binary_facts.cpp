#include "src/harness/app/binary_facts.hpp"

#include <algorithm>

#include <gpx/error.hpp>

#include "src/base/os/files.hpp"
#include "src/code/metadata/amd_metadata.hpp"
#include "src/code/metadata/nvidia_metadata.hpp"
#include "src/code/object/bundle_file.hpp"
#include "src/trace/format/records.hpp"

namespace gpx::bench {
namespace {

backend::ProgramDescription describe_binary(const std::filesystem::path& path) {
  try {
    const auto binary = base::read_file(path);
    if (const auto report = path.string() + trace::report_extension;
        std::filesystem::exists(report)) {
      backend::ProgramDescription program{.log = base::read_file(report),
                                          .kernels = code::read_ptx_kernels(binary)};
      code::absorb_ptxas_report(program);
      return program;
    }
    if (auto kernels = code::read_amd_kernels(binary); !kernels.empty()) {
      return {.compiler = code::read_amd_compiler(binary), .kernels = std::move(kernels)};
    }
    return code::parse_bundle_file(binary, "the binary").at(0).description;
  } catch (const Error&) {
    return {};
  }
}

}  // namespace

Values BinaryFacts::of(const std::string& file, const std::string& kernel) {
  if (!programs_.contains(file)) {
    programs_[file] = describe_binary(folder_ / file);
  }
  const auto& program = programs_[file];
  const auto found = std::ranges::find_if(program.kernels, [&](const auto& candidate) {
    return candidate.info.name == kernel || candidate.symbol == kernel;
  });
  Values facts;
  if (found == program.kernels.end()) {
    return facts;
  }
  const auto& info = found->info;
  if (!program.compiler.empty()) {
    facts.set("compiler", program.compiler);
  }
  if (info.registers) {
    facts.set("registers", *info.registers);
  }
  if (info.spill_bytes) {
    facts.set("spill_bytes", *info.spill_bytes);
  }
  if (found->emulates_images &&
      std::ranges::count(info.parameters, ParameterKind::image, &Parameter::kind) != 0) {
    facts.set("takes_images", true);
    facts.set("emulates_images", true);
  }
  return facts;
}

}  // namespace gpx::bench
