#include "workloads/kernel/job/work.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "src/base/text.hpp"
#include "workloads/common/random_bytes.hpp"
#include "workloads/kernel/plan/plan.hpp"
#include "workloads/kernel/source/scan.hpp"

namespace gpx::workloads::kernel {
namespace {

/// "PARAMETER=VALUE" by the parameter's position.
std::map<std::size_t, std::string> bindings_of(const Clause& clause, const Signature& signature) {
  std::map<std::size_t, std::string> bindings;
  for (const auto& binding : clause.bindings) {
    bindings[signature.index_of(std::string{base::before(binding, "=")})] =
        base::after(binding, "=");
  }
  return bindings;
}

/// The arguments of a sequence are those of `--arg`, which belong to no one kernel.
KernelInfo shared_arguments(const bench::Values& options) {
  KernelInfo shared{.name = "a sequence with --arg "};
  for (const auto& text : options.texts("arg")) {
    if (text.find('=') >= text.find('@')) {
      throw InvalidArgument{
          fmt::format("--arg {} needs a NAME=, by which the steps share it", base::quote(text))};
    }
    const std::string name{base::before(text, "=")};
    if (std::ranges::count(shared.parameters, name, &Parameter::name) == 0) {
      shared.parameters.push_back({.name = name, .type_name = "shared"});
    }
  }
  return shared;
}

class Binder {
 public:
  Binder(const bench::Setup& setup, const Steps& steps)
      : setup_{&setup},
        source_{&steps.source},
        is_sequence_{setup.options.has("step")},
        work_{Signature{is_sequence_ ? shared_arguments(setup.options) : steps.list[0].original}},
        values_{work_.signature.assign(setup.options.texts("arg"))},
        is_used_(values_.size()) {
    // Every arm must have the same resources in the same order, to compare their outputs.
    for (std::size_t index = 0; index < values_.size() && !is_sequence_; ++index) {
      const auto& step = steps.list[0];
      take(step, work_.signature, index, {index, values_[index], step.original.parameters[index]});
    }
    for (const auto& step : steps.list) {
      add_launch(step);
    }
    for (std::size_t index = 0; index < values_.size(); ++index) {
      if (!is_used_[index]) {
        throw InvalidArgument{
            fmt::format("no step takes --arg {}", work_.signature.name_of(index))};
      }
    }
  }

  Work finish() && { return std::move(work_); }

 private:
  /// Where a parameter's argument comes from.
  struct Origin {
    std::size_t position;
    std::string text;
    Parameter type;
  };

  /// Either a value, or the index of a resource.
  using Taken = std::variant<Argument, std::size_t>;

  [[nodiscard]] std::optional<std::size_t> position_of(const std::string& name) const {
    const auto& parameters = work_.signature.parameters();
    const auto found = std::ranges::find(parameters, name, &Parameter::name);
    return found != parameters.end() && !name.empty()
               ? std::optional{static_cast<std::size_t>(found - parameters.begin())}
               : std::nullopt;
  }

  /// A parameter takes the argument of its name, unless a binding names another or gives a value.
  Origin origin_of(const Step& step, const Signature& own, std::size_t index) {
    const auto bindings = bindings_of(step.clause, own);
    const auto& type = own.parameters()[index];
    const bool is_bound = bindings.contains(index);
    auto position = position_of(is_bound ? bindings.at(index) : type.name);
    if (!position && is_bound) {
      return {values_.size() + own_arguments_++, bindings.at(index), type};
    }
    // A version may have renamed a parameter.
    if (!position && !is_sequence_ && own.parameters().size() == values_.size()) {
      position = index;
    }
    if (!position) {
      own.refuse(fmt::format("no argument is named {0}; add {0}=VALUE to the {1}",
                             own.name_of(index),
                             is_sequence_ ? "--step, or as an --arg" : "--versus, after --arg"));
    }
    return {*position, values_[*position], type};
  }

  [[nodiscard]] Argument parse(const Step& step, const Signature& own, std::size_t index,
                               const Origin& origin) const {
    const auto& options = setup_->options;
    const ArgumentContext context{
        .seed = scramble(setup_->seed) + origin.position,
        .max_bytes = setup_->device.info().max_buffer_size,
        .names = step.names,
        .file_named =
            [&](const std::string& name) {
              if (!options.has("arg @" + name)) {
                throw InvalidArgument{"a file needs an --arg of its own, which a binding can name"};
              }
              return options.file("arg @" + name);
            },
        .language = language_of(options)};
    try {
      return parse_argument(origin.text, origin.type, context);
    } catch (const Error& error) {
      const auto cause = fmt::format("--arg {}={}: {}", own.name_of(index),
                                     base::one_line(origin.text), error.what());
      const bool depends_on_case = error.category() == ErrorCategory::out_of_memory ||
                                   dynamic_cast<const NoValue*>(&error) != nullptr;
      if (depends_on_case && options.has("sweep")) {
        throw Unsupported{cause};
      }
      own.refuse(cause);
    }
  }

  Taken take(const Step& step, const Signature& own, std::size_t index, const Origin& origin) {
    const bool is_shared = origin.position < values_.size();
    if (is_shared) {
      is_used_[origin.position] = true;
    }
    auto& resources = work_.resources;
    const auto known = std::ranges::find(resources, origin.position, &Resource::position);
    if (known != resources.end()) {
      return static_cast<std::size_t>(known - resources.begin());
    }
    auto argument = parse(step, own, index, origin);
    if (argument.kind != ParameterKind::image &&
        (argument.kind != ParameterKind::buffer || argument.data.bytes.empty())) {
      return argument;
    }
    DeviceArray array{setup_->device, argument, scramble(origin.position + 1)};
    resources.push_back({is_shared ? work_.signature.name_of(origin.position) : own.name_of(index),
                         origin.position, std::move(argument), std::move(array)});
    return resources.size() - 1;
  }

  static void set_value(Launch& launch, std::size_t index, const Argument& argument) {
    if (argument.kind == ParameterKind::value) {
      // HIP's three-lane vectors lack OpenCL's padding.
      const auto own_size = launch.kernel.info().parameters.at(index).size;
      const std::span bytes{argument.data.bytes};
      const bool may_be_shorter = argument.data.lanes == 3 && own_size != 0;
      launch.arguments.set_bytes(
          index, may_be_shorter ? bytes.first(std::min(own_size, bytes.size())) : bytes);
    } else if (argument.kind == ParameterKind::local_memory) {
      launch.arguments.set(index, local(argument.local_bytes));
    } else if (argument.kind == ParameterKind::sampler) {
      launch.arguments.set(index, argument.sampler);
    } else {
      launch.arguments.set(index, nullptr);
    }
  }

  void add_launch(const Step& step) {
    const Signature own{step.is_twin ? step.original : step.declared};
    if (const auto count = step.declared.parameters.size(); count != own.parameters().size()) {
      own.refuse(fmt::format("the twin has {} parameters", count));
    }
    Launch launch{step.kernel, step.grid};
    for (std::size_t index = 0; index < own.parameters().size(); ++index) {
      if (step.is_twin) {
        check_twin_parameter(own.parameters()[index], step.declared.parameters[index]);
      }
      const auto taken = take(step, own, index, origin_of(step, own, index));
      if (const auto* argument = std::get_if<Argument>(&taken)) {
        set_value(launch, index, *argument);
        launch.local_argument_bytes += argument->local_bytes;
        continue;
      }
      const auto resource = std::get<std::size_t>(taken);
      work_.resources[resource].array.bind(launch.arguments, index);
      launch.uses.push_back(
          {index, resource,
           !only_writes(*source_, step.declared.name, step.declared.parameters[index].name)});
    }
    const auto local_bytes = step.declared.local_bytes + launch.local_argument_bytes;
    if (setup_->options.has("sweep") && local_bytes > setup_->device.info().local_memory) {
      throw Unsupported{"the kernel needs more local memory than the device has"};
    }
    work_.launches.push_back(std::move(launch));
  }

  const bench::Setup* setup_;
  const std::string* source_;
  bool is_sequence_;
  Work work_;
  std::vector<std::string> values_;
  std::vector<bool> is_used_;
  std::size_t own_arguments_ = 0;
};

}  // namespace

std::size_t Work::resource_named(const std::string& name) const {
  const auto found = std::ranges::find(resources, signature.index_of(name), &Resource::position);
  if (found == resources.end()) {
    signature.refuse(fmt::format("{} is no buffer or image, so it has no output", name));
  }
  return static_cast<std::size_t>(found - resources.begin());
}

Work bind_steps(const bench::Setup& setup, const Steps& steps) {
  return Binder{setup, steps}.finish();
}

}  // namespace gpx::workloads::kernel
