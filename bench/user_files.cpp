#include "bench/user_files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include <gpx/error.hpp>

#include "support/files.hpp"
#include "support/text.hpp"

namespace gpx::bench {
namespace {

namespace fs = std::filesystem;
using support::Descriptor;

/// A file option, such as {"--input", "data.bin"}.
struct Use {
  std::string option;
  std::string name;
  bool writes;
};

Descriptor open_input(const std::string& name) {
  const auto label = name == "-" ? "standard input" : support::quote(name);
  auto file =
      name == "-" ? Descriptor{dup(STDIN_FILENO), label} : support::open_file(name, O_RDONLY);
  // A pipe can be read once, but every arm and block reads the input again.
  if (!file.is_regular_file() || file.size() == 0 || lseek(file.number(), 0, SEEK_CUR) != 0) {
    auto copy = support::create_scratch_file();
    support::copy_rest(file, copy);
    file = std::move(copy);
  }
  if (file.size() == 0) {
    throw InvalidArgument{fmt::format("{} is empty; the input must have at least 1 byte", label)};
  }
  return file;
}

fs::path path_of(const Use& use) {
  if (use.name == "-") {
    return use.writes ? "/dev/stdout" : "/dev/stdin";
  }
  return use.name;
}

bool is_same_file(const Use& left, const Use& right) {
  std::error_code ignored;
  const auto resolved = [&](const Use& use) {
    return fs::weakly_canonical(fs::absolute(path_of(use), ignored), ignored);
  };
  if (fs::exists(path_of(left), ignored)) {
    return fs::is_regular_file(path_of(left), ignored) &&
           fs::equivalent(path_of(left), path_of(right), ignored);
  }
  return resolved(left) == resolved(right);
}

void check_outputs(const std::vector<Use>& uses) {
  for (const auto& use : uses) {
    if (!use.writes) {
      continue;
    }
    support::check_replaceable(path_of(use));
    for (const auto& other : uses) {
      if (&other != &use && is_same_file(use, other)) {
        throw InvalidArgument{fmt::format("{} would overwrite {}, the file of {}; name another",
                                          use.option, support::quote(other.name), other.option)};
      }
    }
  }
}

std::vector<Use> uses_of(const Request& request) {
  std::vector<Use> uses;
  for (const auto& option : request.workload->options) {
    const bool writes = option.kind == OptionKind::output_file;
    if ((writes || option.kind == OptionKind::input_file) && request.options.has(option.name)) {
      uses.push_back({"--" + option.name, request.options.file(option.name).name, writes});
    }
  }
  return uses;
}

}  // namespace

UserFiles::UserFiles(const Request& request) : options_{request.options} {
  const auto uses = uses_of(request);
  auto all_uses = uses;
  if (request.output) {
    all_uses.push_back({"--output", *request.output, true});
  }
  check_outputs(all_uses);

  for (const auto& [option, name, writes] : uses) {
    if (writes && name == "-" && !request.output) {
      throw InvalidArgument{fmt::format(
          "{} - would mix with the results on standard output; give those an --output", option)};
    }
    const auto& file =
        writes ? outputs_.emplace_back(Output{name, support::create_scratch_file()}).scratch
               : inputs_.emplace_back(open_input(name));
    file.let_children_inherit();
    options_.set(option.substr(2), File{name, file.path()});
  }
  for (const auto& entry : options_.entries()) {
    if (std::ranges::none_of(
            uses, [&](const Use& use) { return use.writes && use.option == "--" + entry.first; })) {
      options_without_outputs_.set(entry.first, entry.second);
    }
  }
}

void UserFiles::publish_outputs() const {
  for (const auto& output : outputs_) {
    support::replace_file(path_of({"", output.name, true}), [&](const Descriptor& file) {
      support::copy_rest(support::open_file(output.scratch.path(), O_RDONLY), file);
    });
  }
}

}  // namespace gpx::bench
