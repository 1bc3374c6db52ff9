#include <fmt/core.h>

#include <algorithm>
#include <set>

#include <gpx/error.hpp>

#include "src/base/build_words.hpp"
#include "src/base/os/files.hpp"
#include "src/base/text.hpp"
#include "workloads/kernel/data/argument.hpp"
#include "workloads/kernel/extents.hpp"
#include "workloads/kernel/job.hpp"
#include "workloads/kernel/parameter_names.hpp"
#include "workloads/workloads.hpp"

namespace gpx::workloads {
namespace {

using bench::OptionKind;
using bench::Values;
using Texts = std::vector<std::string>;

constexpr std::size_t max_cases = 1000;
/// A define of a sweep stands in a case under this, and its name.
constexpr std::string_view define_key = "-D";

double tolerance_of(const Values& options) {
  const auto tolerance = base::parse_real_number(options.text("tolerance")).value_or(-1);
  if (const bool is_valid = tolerance >= 0; !is_valid) {
    throw InvalidArgument{
        fmt::format("--tolerance is {}, but must be a number from 0 up, such as 1e-3",
                    base::quote(options.text("tolerance")))};
  }
  return tolerance;
}

std::vector<Language> languages(const Values& options) {
  const auto own = Source::from_file(options.text("file")).language();
  if (!options.has("twin")) {
    return {own};
  }
  if (own != Language::opencl_c) {
    throw InvalidArgument{"--twin adds a HIP port to an OpenCL C file, so name the .cl file first"};
  }
  return {own, Source::from_file(options.text("twin"), Language::hip).language()};
}

std::vector<Values> swept(const std::vector<Values>& cases, const std::string& sweep) {
  const std::string name{base::before(sweep, "=")};
  const auto items = base::split(base::after(sweep, "="), ',');
  if (name.empty() || std::ranges::count(items, "") != 0) {
    throw InvalidArgument{
        fmt::format("--sweep is {}, but must be like local=64,128 or local=8x8,16x16 or TILE=4,8",
                    base::quote(sweep))};
  }
  if (cases.size() * items.size() > max_cases) {
    throw InvalidArgument{fmt::format("--sweep asks for more than {} cases", max_cases)};
  }
  std::vector<Values> more;
  for (const auto& parameters : cases) {
    for (const auto& item : items) {
      if (name == "local") {
        more.emplace_back(parameters).set(name, kernel::parse_extents(item, "--sweep local", {}));
      } else {
        more.emplace_back(parameters).set(std::string{define_key} + name, item);
      }
    }
  }
  return more;
}

/// For the case, which must be the same wherever the files lie.
std::string without_folders(Texts arguments) {
  for (auto& argument : arguments) {
    if (const auto mark = argument.find('@'); mark != std::string::npos) {
      argument = argument.substr(0, mark + 1) +
                 std::filesystem::path{argument.substr(mark + 1)}.filename().string();
    }
  }
  return base::join(arguments, " ");
}

std::vector<Values> kernel_cases(const Values& options,
                                 const std::vector<DeviceInfo>& /*devices*/) {
  tolerance_of(options);
  if (!options.has("global")) {
    throw InvalidArgument{"kernel needs --global X[,Y[,Z]], the number of work-items"};
  }
  Values parameters{{"file", std::filesystem::path{options.text("file")}.filename().string()}};
  if (options.has("name")) {
    parameters.set("name", options.text("name"));
  }
  for (const std::string range : {"global", "local", "offset"}) {
    if (options.has(range)) {
      parameters.set(
          range, kernel::parse_extents(options.text(range), "--" + range, {}, range == "offset"));
    }
  }
  if (options.has("define")) {
    parameters.set("defines", base::join(options.texts("define"), " "));
  }
  if (options.has("arg")) {
    parameters.set("arguments", without_folders(options.texts("arg")));
  }
  std::vector list{parameters};
  std::set<std::string> names;
  for (const auto& sweep : options.texts("sweep")) {
    if (const auto name = base::before(sweep, "="); !names.emplace(name).second) {
      throw InvalidArgument{
          fmt::format("--sweep names {} twice; give it one list", base::quote(name))};
    }
    list = swept(list, sweep);
  }
  if (options.has("save") && list.size() > 1) {
    throw InvalidArgument{"--save holds the outputs of one case, so leave out --sweep"};
  }
  return list;
}

void undefine(Texts& defines, std::string_view name) {
  std::erase_if(defines, [&](const auto& define) { return base::before(define, "=") == name; });
}

BuildOptions build_options(const bench::Setup& setup) {
  const auto& options = setup.options;
  const auto folders = options.texts("include-dir");
  BuildOptions build{
      .defines = options.texts("define"),
      .include_directories = {folders.begin(), folders.end()},
      .options_file = options.has("options-file") ? options.text("options-file") : ""};
  for (const auto& [key, value] : setup.parameters.entries()) {
    if (key.starts_with(define_key)) {
      const auto name = key.substr(define_key.size());
      undefine(build.defines, name);
      build.defines.push_back(name + "=" + std::get<std::string>(value));
    }
  }
  return build;
}

/// Of an options file, a twin takes the defines and folders alone: the rest is OpenCL's.
BuildOptions for_twin(BuildOptions build) {
  const auto file = std::exchange(build.options_file, {});
  const auto words = file.empty() ? Texts{} : base::read_words(file);
  Texts defines;
  for (const auto& [flag, value] : base::read_build_words(words)) {
    if (flag == "-D") {
      defines.push_back(value);
    } else if (flag == "-U") {
      undefine(defines, value);
    } else if (flag == "-I") {
      build.include_directories.push_back(file.parent_path() / value);
    }
  }
  build.defines.insert(build.defines.begin(), defines.begin(), defines.end());
  return build;
}

std::string flags_of(const BuildOptions& build) {
  auto words = build.options_file.empty() ? Texts{} : base::read_words(build.options_file);
  for (const auto& define : build.defines) {
    words.push_back("-D" + define);
  }
  return base::join(words, " ");
}

Kernel choose_kernel(const Program& program, const Values& options) {
  const auto names = program.kernel_names();
  if (!options.has("name") && names.size() != 1) {
    throw InvalidArgument{names.empty() ? "the file has no kernel"
                                        : "choose a kernel with --name: " + base::join(names)};
  }
  return program.kernel(options.has("name") ? options.text("name") : names.front());
}

Grid grid_of_case(const Values& parameters) {
  const auto range = [&](const char* name) {
    return parameters.has(name) ? kernel::to_range(parameters.numbers(name)) : Range{};
  };
  return {range("global"), range("local"), range("offset")};
}

/// In a sweep, a size that one device cannot take is no mistake.
void skip_unless_possible(const Grid& grid, const Kernel& function, const DeviceInfo& device) {
  std::size_t items = 1;
  for (std::size_t axis = 0; axis < grid.local.dimensions(); ++axis) {
    items *= grid.local[axis];
    if (grid.global[axis] % grid.local[axis] != 0) {
      throw Unsupported{
          fmt::format("a group size of {} does not divide --global", grid.local[axis])};
    }
    if (grid.local[axis] > device.max_group_extent.at(axis) ||
        items > function.info().max_group_size) {
      throw Unsupported{fmt::format("the kernel takes groups of at most {} work-items here",
                                    function.info().max_group_size)};
    }
  }
}

std::unique_ptr<bench::Job> prepare(const bench::Setup& setup) {
  const auto& options = setup.options;
  auto build = build_options(setup);
  const auto source = Source::from_file(options.text("file"));
  auto resolving = build;
  resolving.defines.emplace_back(resolve_elements_macro);
  auto program = setup.device.build(source, resolving);
  auto function = choose_kernel(program, options);
  const kernel::Signature signature{
      source.language() == Language::hip
          ? kernel::with_parameter_names(function.info(), source.text())
          : function.info()};
  if (options.has("twin") && setup.language == Language::hip) {
    build = for_twin(build);
    program = setup.device.build(Source::from_file(options.text("twin"), Language::hip), build);
    function = choose_kernel(program, options);
    if (const auto count = function.info().parameters.size();
        count != signature.parameters().size()) {
      signature.refuse(fmt::format("the twin has {} parameters", count));
    }
  }
  const auto grid = grid_of_case(setup.parameters);
  if (options.has("sweep")) {
    skip_unless_possible(grid, function, setup.device.info());
  }
  auto details = bench::describe_launch(program, function, grid);
  details.set("local_bytes", function.info().local_bytes);
  details.set("flags", flags_of(build));
  return kernel::prepare_job(setup, {function, grid, signature, details}, tolerance_of(options));
}

}  // namespace

bench::Workload kernel_workload() {
  const auto range = [](const char* name, const char* help) {
    return bench::Option{
        .name = name, .kind = OptionKind::text, .help = help, .value_name = "X[,Y[,Z]]"};
  };
  return {
      .name = "kernel",
      .summary = "The time of a launch of your own kernel, with no host code",
      .unit = "us",
      .better = bench::Better::lower,
      .options =
          {{.name = "file",
            .kind = OptionKind::path,
            .help = "a .cl or .hip source file",
            .is_operand = true},
           {"name", OptionKind::text, "the kernel (default: the file's only one)"},
           range("global", "work-items"),
           range("local", "the work-group size (default: gpx's choice)"),
           range("offset", "added to the global ids"),
           {.name = "arg",
            .kind = OptionKind::arguments,
            .help =
                "2.5 or 1,2,3,4; random:N[:LOW:HIGH], zeros:N, iota:N, @FILE or null; local:BYTES; "
                "image:FORMAT:WxH[xD][:random|iota|@FILE]; sampler[:linear,clamp,normalized]",
            .value_name = "[NAME=]VALUE"},
           {.name = "define",
            .kind = OptionKind::repeated,
            .help = "a macro",
            .value_name = "NAME[=VALUE]",
            .letter = 'D'},
           {.name = "include-dir",
            .kind = OptionKind::paths,
            .help = "a folder for #include",
            .value_name = "FOLDER",
            .letter = 'I'},
           {"options-file", OptionKind::path, "more compiler options"},
           {"twin", OptionKind::path, "a HIP C++ port with the same parameters, as one more arm"},
           {.name = "sweep",
            .kind = OptionKind::repeated,
            .help = "local=64,128 or local=8x8,16x16 or MACRO=1,2",
            .value_name = "WHAT=LIST"},
           {"expect", OptionKind::named_input_files, "what an argument must hold after one launch"},
           {.name = "tolerance",
            .kind = OptionKind::text,
            .help = "relative, for floats; inf compares nothing",
            .default_value = "1e-5",
            .value_name = "NUMBER"},
           {"save", OptionKind::named_output_files,
            "write an argument after one launch, as .npy or raw bytes"}},
      .cases = kernel_cases,
      .prepare = prepare,
      .languages = languages,
      .is_sweep = true};
}

}  // namespace gpx::workloads
