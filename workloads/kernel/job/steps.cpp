#include "workloads/kernel/job/steps.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "src/base/text.hpp"
#include "workloads/kernel/extents.hpp"
#include "workloads/kernel/plan/grid.hpp"
#include "workloads/kernel/plan/plan.hpp"
#include "workloads/kernel/plan/space.hpp"
#include "workloads/kernel/plan/version.hpp"
#include "workloads/kernel/source/scan.hpp"

namespace gpx::workloads::kernel {
namespace {

struct BuiltSource {
  Program program;
  Language language;
  CompilerOptions compiler;
  std::string with_headers;

  [[nodiscard]] KernelInfo declared(const Kernel& kernel) const {
    return language == Language::hip ? with_parameter_names(kernel.info(), with_headers)
                                     : kernel.info();
  }
};

/// What NVIDIA's and AMD's compilers say of a kernel that needs more than the device has.
bool exceeds_the_device(const BuildError& error) {
  constexpr std::array phrases{"uses too much", "limit exceeded", "exceeds limit"};
  return std::ranges::any_of(
      phrases, [&](const char* phrase) { return error.log().find(phrase) != std::string::npos; });
}

BuiltSource build_source(const bench::Setup& setup, const std::string& key, const std::string& file,
                         Language language, CompilerOptions compiler) {
  const auto& texts = setup.options.texts(key);
  compiler.folders.insert(compiler.folders.begin(), std::filesystem::path{file}.parent_path());
  try {
    const auto source = Source::from_text(texts.at(0), language, file);
    return {setup.device.build(source, compiler.for_build()), language, compiler, texts.at(1)};
  } catch (const BuildError& error) {
    if (setup.options.has("sweep") && exceeds_the_device(error)) {
      throw Unsupported{"the kernel needs more local memory or registers than the device has"};
    }
    throw;
  }
}

BuiltSource build_version(const bench::Setup& setup, const Version& version) {
  return build_source(setup, source_key(version.variant), version.clause.subject,
                      language_of(setup.options),
                      compiler_options(setup.options, version, setup.parameters));
}

/// The other options are OpenCL's.
BuiltSource build_twin(const bench::Setup& setup, CompilerOptions compiler) {
  compiler.others.clear();
  return build_source(setup, twin_source_key, setup.options.text("twin"), Language::hip, compiler);
}

/// `name` is empty for the program's only kernel.
Kernel choose_kernel(const Program& program, const std::string& name) {
  const auto names = program.kernel_names();
  if (name.empty() && names.size() != 1) {
    throw InvalidArgument{names.empty() ? "the file has no kernel"
                                        : "choose a kernel with --name: " + base::join(names)};
  }
  return program.kernel(name.empty() ? names.front() : name);
}

std::string kernel_name(const Clause& step, const bench::Values& options) {
  return step.subject.empty() && options.has("name") ? options.text("name") : step.subject;
}

/// A range comes from the step, else the version, else the sweep, else the command line.
bench::Values range_texts(const bench::Setup& setup, const Version& version, const Clause& step) {
  bench::Values texts;
  for (const auto* range : range_names) {
    if (std::ranges::count(axes_of(setup.options), range, &Axis::name) != 0) {
      texts.set(range, fmt::format("{}", fmt::join(setup.parameters.numbers(range), ",")));
    } else if (setup.options.has(range)) {
      texts.set(range, setup.options.text(range));
    }
    for (const auto* own : {&version.clause.options, &step.options}) {
      if (own->has(range)) {
        texts.set(range, own->text(range));
      }
    }
  }
  return texts;
}

/// In a sweep, a grid that one device or kernel cannot take is no mistake.
void skip_unless_possible(const Grid& grid, const KernelInfo& kernel, const DeviceInfo& device) {
  const auto& required = kernel.required_group_size;
  const auto& group = grid.local.dimensions() != 0 ? grid.local : required;
  const auto along = [](const Range& range, std::size_t axis) {
    return axis < range.dimensions() ? range[axis] : 1;
  };
  std::size_t items = 1;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const auto size = along(group, axis);
    items *= size;
    if (required.dimensions() != 0 && size != along(required, axis)) {
      throw Unsupported{"the group size is not the kernel's reqd_work_group_size"};
    }
    if (along(grid.global, axis) % size != 0) {
      throw Unsupported{fmt::format("a group size of {} does not divide --global", size)};
    }
    if (size > device.max_group_extent.at(axis) || items > kernel.max_group_size) {
      throw Unsupported{fmt::format("the kernel takes groups of at most {} work-items here",
                                    kernel.max_group_size)};
    }
  }
}

bench::Values describe_step(const Step& step, const BuiltSource& built) {
  auto details = bench::describe_launch(built.program, step.kernel, step.grid);
  std::vector<std::uint64_t> global(step.grid.global.dimensions());
  for (std::size_t axis = 0; axis < global.size(); ++axis) {
    global[axis] = step.grid.global[axis];
  }
  details.set("global_size", global);
  details.set("local_bytes", step.declared.local_bytes);
  details.set("flags", built.compiler.text());
  return details;
}

}  // namespace

Steps build_steps(const bench::Setup& setup) {
  const auto& options = setup.options;
  const auto versions = versions_of(options);
  const auto& version = *std::ranges::find(versions, setup.variant, &Version::variant);
  const auto original = build_version(setup, versions.front());
  const bool is_twin = setup.language != original.language;
  auto built = &version == versions.data() ? original : build_version(setup, version);
  if (is_twin) {
    built = build_twin(setup, original.compiler);
  }

  std::vector<Clause> clauses;
  std::ranges::transform(options.texts("step"), std::back_inserter(clauses), parse_step);
  if (clauses.empty()) {
    clauses.push_back({.bindings = version.clause.bindings});
  }
  Steps steps{.program = built.program};
  for (const auto& clause : clauses) {
    const auto name = kernel_name(clause, options);
    const auto& own = version.clause.options;
    Step step{.kernel = choose_kernel(built.program, own.has("name") ? own.text("name") : name),
              .original = original.declared(choose_kernel(original.program, name)),
              .is_twin = is_twin,
              .names = built.compiler.names(),
              .clause = clause};
    step.declared = built.declared(step.kernel);
    step.grid = grid_of(evaluate_ranges(range_texts(setup, version, clause), step.names));
    if (options.has("sweep")) {
      skip_unless_possible(step.grid, step.declared, setup.device.info());
    }
    step.details = describe_step(step, built);
    steps.list.push_back(std::move(step));
  }
  for (const auto& define : built.compiler.defines) {
    steps.source += fmt::format("#define {}\n", define);
  }
  steps.source += built.with_headers;
  return steps;
}

}  // namespace gpx::workloads::kernel
