#include "src/harness/app/binary_facts.hpp"

#include <algorithm>
#include <numeric>

#include <gpx/error.hpp>

#include "src/base/os/files.hpp"
#include "src/code/metadata/amd_metadata.hpp"
#include "src/code/metadata/nvidia_metadata.hpp"
#include "src/code/object/bundle_file.hpp"
#include "src/inspect/inspector.hpp"
#include "src/trace/format/records.hpp"

namespace gpx::bench {
namespace {

/// It has no kernels if it is of another kind.
backend::CodeObject read_binary(const std::filesystem::path& path, const DeviceInfo& device) {
  try {
    backend::CodeObject object{.target = device.architecture, .code = base::read_file(path)};
    auto& program = object.description;
    program.kernels = code::read_amd_kernels(object.code);
    if (const auto report = path.string() + trace::report_extension;
        std::filesystem::exists(report)) {
      program = {.compiler = device.platform + " " + device.driver_version,
                 .log = base::read_file(report),
                 .kernels = code::read_ptx_kernels(object.code)};
      code::absorb_ptxas_report(program);
    } else if (!program.kernels.empty()) {
      program.compiler = code::read_amd_compiler(object.code);
    } else {
      return code::parse_bundle_file(object.code, "the binary").at(0);
    }
    return object;
  } catch (const Error&) {
    return {};
  }
}

Values binary_details(const backend::KernelDescription& kernel, const std::string& compiler) {
  const auto& info = kernel.info;
  Values details;
  if (!compiler.empty()) {
    details.set("compiler", compiler);
  }
  if (info.registers) {
    details.set("registers", *info.registers);
  }
  if (info.spill_bytes) {
    details.set("spill_bytes", *info.spill_bytes);
  }
  if (kernel.emulates_images &&
      std::ranges::count(info.parameters, ParameterKind::image, &Parameter::kind) != 0) {
    details.set("takes_images", true);
    details.set("emulates_images", true);
  }
  return details;
}

inspect::LaunchShape shape_of(const FirstLaunch& launch, const KernelInfo& kernel) {
  const auto& sides = launch.group_size;
  return {sides.empty()
              ? 0
              : std::reduce(sides.begin(), sides.end(), std::uint64_t{1}, std::multiplies{}),
          launch.local_bytes - std::min(launch.local_bytes, kernel.local_bytes)};
}

}  // namespace

std::map<std::string, BinaryFacts> read_binary_facts(const std::filesystem::path& folder,
                                                     const Profile& run, const DeviceInfo& device,
                                                     bool keeps_assembly) {
  std::map<std::string, inspect::Inspector> programs;
  std::map<std::string, BinaryFacts> facts;
  for (const auto& [name, profile] : run.kernels) {
    const auto& launch = profile.first;
    if (!programs.contains(launch.binary)) {
      programs.emplace(launch.binary, read_binary(folder / launch.binary, device));
    }
    const auto& program = programs.at(launch.binary);
    auto& [details, code] = facts[name];
    if (const auto* kernel = program.find(name)) {
      details = binary_details(*kernel, program.description().compiler);
      if (inspect::can_inspect(device.architecture)) {
        code = {program.inspect(*kernel, shape_of(launch, kernel->info))};
        code.front().assembly.resize(keeps_assembly ? code.front().assembly.size() : 0);
      }
    }
    details.set("flags", launch.options);
    if (!launch.group_size.empty()) {
      details.set("group_size", launch.group_size);
    }
  }
  return facts;
}

}  // namespace gpx::bench
