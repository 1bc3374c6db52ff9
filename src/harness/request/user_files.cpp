#include "src/harness/request/user_files.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <algorithm>

#include <gpx/error.hpp>

#include "src/base/digest.hpp"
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

/// Gives each `@PATH` in an option of the kind `arguments` an entry of its own.
Values with_argument_files(const Task& task) {
  auto options = task.options;
  for (const auto& option : task.workload->options) {
    for (const auto& text : option.kind == OptionKind::arguments ? task.options.texts(option.name)
                                                                 : std::vector<std::string>{}) {
      if (const auto start = path_start(option.kind, text); start != std::string::npos) {
        options.set(option.name + " @" + text.substr(start), File{.name = text.substr(start)});
      }
    }
  }
  return options;
}

void make_plan(Task& task, std::uint64_t seed) {
  task.plan = task.workload->plan(task.options, seed);
  task.options = std::move(task.plan.options);
  for (const auto& [name, bytes, sha256] : task.plan.sources) {
    task.inputs.push_back({name, "source", bytes, sha256});
  }
}

}  // namespace

UserFiles::UserFiles(const Request& request, const std::function<std::size_t()>& largest_buffer)
    : tasks_{request.tasks},
      shared_file_{base::create_scratch_file()},
      sweep_file_{base::create_scratch_file()} {
  check_outputs(uses_of(request));
  shared_file_.let_children_inherit();
  sweep_file_.let_children_inherit();
  for (auto& task : tasks_) {
    const auto named = with_argument_files(task);
    for (const auto& [key, value] : named.entries()) {
      const auto* file = std::get_if<File>(&value);
      if (file == nullptr) {
        continue;
      }
      if (const auto& option = option_of(task, key); !writes_files(option.kind)) {
        task.options.set(key, add_input(task, option, file->name, largest_buffer));
        continue;
      }
      if (file->name == "-" && !request.output) {
        throw InvalidArgument{fmt::format(
            "--{} - would mix with the results on standard output; give those an --output", key)};
      }
      outputs_.push_back({file->name, base::create_scratch_file()});
      outputs_.back().scratch.let_children_inherit();
      task.options.set(key, File{file->name, outputs_.back().scratch.path()});
    }
    if (task.workload->plan) {
      make_plan(task, request.seed);
    }
  }
}

File UserFiles::add_input(Task& task, const Option& option, const std::string& name,
                          const std::function<std::size_t()>& largest_buffer) {
  const auto max_bytes = [&]() -> std::size_t {
    if (option.max_bytes != 0) {
      return option.max_bytes;
    }
    // A file may hold an array in a type of twice the size.
    return option.kind == OptionKind::input_file ? std::numeric_limits<std::size_t>::max()
                                                 : 2 * largest_buffer();
  };
  const auto& input = inputs_.emplace_back(name, max_bytes);
  const auto bytes = input.file().size();
  if (bytes == 0 && option.kind != OptionKind::arguments) {
    throw InvalidArgument{
        fmt::format("{} is empty; the input must have at least 1 byte", input.label())};
  }
  if (option.max_bytes != 0 && bytes > option.max_bytes) {
    throw InvalidArgument{fmt::format("{} is larger than the limit of {}", input.label(),
                                      base::format_bytes(option.max_bytes))};
  }
  task.inputs.push_back({name, option.holds_expected_outputs ? "expected" : "data", bytes,
                         base::digest_of(input.file())});
  return {name, input.file().path()};
}

std::optional<std::string> UserFiles::changed_input() const {
  const auto found = std::ranges::find_if(inputs_, &InputSnapshot::has_changed);
  return found != inputs_.end() ? std::optional{found->label()} : std::nullopt;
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
