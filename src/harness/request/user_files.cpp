#include "src/harness/request/user_files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include <gpx/error.hpp>

#include "src/base/os/files.hpp"
#include "src/base/os/replace_file.hpp"
#include "src/base/text.hpp"
#include "src/harness/request/options.hpp"

namespace gpx::bench {
namespace {

namespace fs = std::filesystem;
using base::Descriptor;

/// A file option, such as {"--input", "data.bin"}.
struct Use {
  std::string option;
  std::string name;
  bool writes;
};

Descriptor open_input(const std::string& name) {
  const auto label = name == "-" ? "standard input" : base::quote(name);
  auto file = name == "-" ? Descriptor{dup(STDIN_FILENO), label} : base::open_file(name, O_RDONLY);
  // A pipe can be read once, but every arm and block reads the input again.
  if (!file.is_regular_file() || file.size() == 0 || lseek(file.number(), 0, SEEK_CUR) != 0) {
    auto copy = base::create_scratch_file();
    base::copy_rest(file, copy);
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
    base::check_replaceable(path_of(use));
    for (const auto& other : uses) {
      if (&other != &use && is_same_file(use, other)) {
        throw InvalidArgument{fmt::format("{} would overwrite {}, the file of {}; name another",
                                          use.option, base::quote(other.name), other.option)};
      }
    }
  }
}

/// The option behind an entry of Values, which may be one of its named files.
const Option& option_of(const Task& task, const std::string& key) {
  return *std::ranges::find(task.workload->options, base::before(key, " "), &Option::name);
}

std::vector<std::string> texts_of(const Values::Value& value) {
  if (const auto* file = std::get_if<File>(&value)) {
    return {file->name};
  }
  if (const auto* text = std::get_if<std::string>(&value)) {
    return {*text};
  }
  const auto* texts = std::get_if<std::vector<std::string>>(&value);
  return texts != nullptr ? *texts : std::vector<std::string>{};
}

std::vector<Use> uses_of(const Request& request) {
  std::vector<Use> uses;
  for (const auto& task : request.tasks) {
    for (const auto& [key, value] : task.options.entries()) {
      const auto& option = option_of(task, key);
      for (const auto& text : texts_of(value)) {
        const auto start = std::holds_alternative<File>(value) ? 0 : path_start(option.kind, text);
        if (start != std::string::npos) {
          uses.push_back({option.is_operand ? task.workload->name : "--" + key, text.substr(start),
                          writes_files(option.kind)});
        }
      }
    }
  }
  if (request.output) {
    uses.push_back({"--output", *request.output, true});
  }
  if (request.job_file) {
    uses.push_back({"--job", *request.job_file, false});
  }
  return uses;
}

}  // namespace

UserFiles::UserFiles(const Request& request)
    : tasks_{request.tasks}, shared_file_{base::create_scratch_file()} {
  check_outputs(uses_of(request));
  shared_file_.let_children_inherit();
  for (auto& task : tasks_) {
    const auto named = task.options;
    for (const auto& [key, value] : named.entries()) {
      if (!std::holds_alternative<File>(value)) {
        continue;
      }
      const auto& name = std::get<File>(value).name;
      const bool writes = writes_files(option_of(task, key).kind);
      if (writes && name == "-" && !request.output) {
        throw InvalidArgument{fmt::format(
            "--{} - would mix with the results on standard output; give those an --output", key)};
      }
      const auto& file =
          writes ? outputs_.emplace_back(Output{name, base::create_scratch_file()}).scratch
                 : inputs_.emplace_back(open_input(name));
      file.let_children_inherit();
      task.options.set(key, File{name, file.path()});
    }
  }
}

std::string UserFiles::clear_shared_file() const {
  fs::resize_file(shared_file_.path(), 0);
  return shared_file_.path();
}

Values without_outputs(const Task& task) {
  Values options;
  for (const auto& [key, value] : task.options.entries()) {
    if (!writes_files(option_of(task, key).kind)) {
      options.set(key, value);
    }
  }
  return options;
}

void UserFiles::publish_outputs() const {
  // One file that cannot be written must not cost the others.
  std::vector<std::string> failures;
  for (const auto& output : outputs_) {
    try {
      base::replace_file(path_of({"", output.name, true}), [&](const Descriptor& file) {
        base::copy_rest(base::open_file(output.scratch.path(), O_RDONLY), file);
      });
    } catch (const InvalidArgument& error) {
      failures.emplace_back(error.what());
    }
  }
  if (!failures.empty()) {
    throw InvalidArgument{base::join(failures, "; ")};
  }
}

}  // namespace gpx::bench
