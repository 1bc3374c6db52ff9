#include "src/harness/request/options.hpp"

#include <fmt/format.h>

#include <algorithm>

#include <gpx/error.hpp>

#include "src/base/text.hpp"

namespace gpx::bench {
namespace {

using Texts = std::vector<std::string>;
using enum OptionKind;

bool is_list(OptionKind kind) {
  return kind == size_list || kind == number_list || kind == text_list;
}

bool is_named(OptionKind kind) {
  return kind == named_input_files || kind == named_output_files;
}

std::string value_name_of(const Option& option) {
  if (!option.value_name.empty() || option.kind == flag) {
    return option.value_name;
  }
  if (is_list(option.kind)) {
    return "LIST";
  }
  if (option.kind >= path) {
    return is_named(option.kind) ? "NAME=FILE" : "FILE";
  }
  return option.kind == size ? "N" : "TEXT";
}

std::vector<std::uint64_t> read_numbers(const Option& option, const Texts& items) {
  std::vector<std::uint64_t> numbers;
  for (const auto& item : items) {
    const auto number = option.kind == number_list ? base::parse_whole_number(item)
                                                   : base::parse_size(item, "--" + option.name);
    if (!number) {
      cli::refuse_value(option.name, item, "a whole number from 0 up");
    }
    numbers.push_back(*number);
  }
  return numbers;
}

void read_named_files(const Option& option, const Texts& items, Values& values) {
  Texts names;
  for (const auto& item : items) {
    const auto& name = names.emplace_back(base::before(item, "="));
    const std::string file{base::after(item, "=")};
    if (name.empty() || file.empty() || std::ranges::count(names, name) > 1) {
      cli::refuse_value(option.name, item, "NAME=FILE, once for each name");
    }
    values.set(option.name + " " + name, File{.name = file});
  }
  values.set(option.name, names);
}

void read_option(const Option& option, const Texts& uses, Values& values) {
  const auto items = is_list(option.kind) ? base::split(base::join(uses, ","), ',') : uses;
  for (const auto& item : option.choices.empty() ? Texts{} : items) {
    cli::check_choice("--" + option.name, item, option.choices);
  }
  switch (option.kind) {
    case flag:
      values.set(option.name, true);
      return;
    case size:
      values.set(option.name, read_numbers(option, items).front());
      return;
    case size_list:
    case number_list:
      values.set(option.name, read_numbers(option, items));
      return;
    case text:
    case path:
      values.set(option.name, items.front());
      return;
    case input_file:
    case output_file:
      values.set(option.name, File{.name = items.front()});
      return;
    case named_input_files:
    case named_output_files:
      read_named_files(option, items, values);
      return;
    default:
      values.set(option.name, items);
      return;
  }
}

}  // namespace

std::vector<cli::Flag> flags_of(const Workload& workload) {
  std::vector<cli::Flag> flags;
  for (const auto& option : workload.options) {
    auto help = option.help;
    if (!option.choices.empty()) {
      help += ": " + base::join(option.choices);
    }
    if (!option.default_value.empty()) {
      const bool is_every_choice = option.default_value == base::join(option.choices, ",");
      help += " (default: " + (is_every_choice ? "each" : option.default_value) + ")";
    }
    const auto kind = option.kind;
    if (!option.is_operand) {
      flags.push_back({option.letter == 0 ? option.name : option.name + "," + option.letter,
                       value_name_of(option), help,
                       is_list(kind) || is_named(kind) || kind == repeated || kind == arguments ||
                           kind == paths});
    }
  }
  return flags;
}

Values read_options(const cli::ParsedFlags& flags, const Workload& workload) {
  Values values;
  for (const auto& option : workload.options) {
    if (flags.has(option.name)) {
      read_option(option, flags.all(option.name), values);
    } else if (option.is_operand) {
      throw InvalidArgument{
          fmt::format("{0} needs {1}; see {0} --help", workload.name, option.help)};
    } else if (!option.default_value.empty()) {
      read_option(option, {option.default_value}, values);
    }
  }
  return values;
}

Values options_in_all(const Workload& workload) {
  cli::ParsedFlags flags;
  for (const auto& option : workload.options) {
    if (!option.value_in_all.empty()) {
      flags.values[option.name] = {option.value_in_all};
    }
  }
  return read_options(flags, workload);
}

const Option* operand_of(const Workload& workload) {
  const auto found = std::ranges::find_if(workload.options, &Option::is_operand);
  return found != workload.options.end() ? &*found : nullptr;
}

bool is_command(const Option& operand) {
  return operand.value_name.starts_with("-- ");
}

std::size_t path_start(OptionKind kind, std::string_view value) {
  if (kind == arguments || is_named(kind)) {
    const auto mark = value.find(kind == arguments ? '@' : '=');
    return mark == std::string_view::npos ? mark : mark + 1;
  }
  return kind >= path ? 0 : std::string_view::npos;
}

bool writes_files(OptionKind kind) {
  return kind == output_file || kind == named_output_files;
}

}  // namespace gpx::bench
