#include <fmt/format.h>

#include <algorithm>

#include "src/base/os/replace_file.hpp"
#include "src/trace/hooks/launch.hpp"
#include "src/trace/hooks/parameters.hpp"
#include "src/trace/hooks/sources.hpp"

namespace gpx::trace {
namespace {

/// Returns the file's name.
std::string save_in_capture(const std::string& name, std::string_view contents) {
  base::replace_file(settings().capture_folder / name, contents);
  return name;
}

/// The value of `--arg`.
std::string saved_argument(std::size_t index, const Argument& argument, const Parameter& parameter,
                           const std::string& contents) {
  const auto file = [&](const std::string& bytes) {
    return "@" + save_in_capture(fmt::format("argument-{}.raw", index), bytes);
  };
  const auto& memory = argument.memory;
  if (!memory && parameter.is_buffer) {
    return "null";
  }
  if (argument.kind == Argument::Kind::sampler) {
    return "sampler:" + argument.text;
  }
  if (!memory) {
    return argument.kind == Argument::Kind::value ? file(argument.text)
                                                  : fmt::format("local:{}", argument.bytes);
  }
  if (memory->is_image()) {
    return fmt::format("image:{}:{}:{}", memory->format_text(), memory->size_text(),
                       file(contents));
  }
  const auto& type = parameter.elements;
  const bool holds_whole_elements =
      type.kind != ElementType::Kind::unknown &&
      contents.size() % (type.scalar_bytes * type.stored_lanes()) == 0;
  return (holds_whole_elements ? "" : "uchar:") + file(contents);
}

std::string saved_source(const Launch& launch) {
  const auto source = source_of(program_of(launch.kernel));
  if (!source) {
    throw std::runtime_error{
        "the kernel's program came from a stored binary, or from several sources; if the program "
        "keeps a cache of kernels, empty that"};
  }
  source->save_headers(settings().capture_folder);
  std::string options;
  for (const auto& option : source->options) {
    options += quoted_words({option}) + "\n";
  }
  for (const auto& folder : source->include_folders) {
    options += quoted_words({"-I" + folder.string()}) + "\n";
  }
  return fmt::format("kernel {}\n--options-file {}\n", save_in_capture("source.cl", source->text),
                     save_in_capture("options.txt", options));
}

/// A job gives each argument memory of its own.
bool shares_memory(const Launch& launch, std::size_t index) {
  const auto& own = launch.arguments[index].memory;
  return std::ranges::count_if(launch.arguments, [&](const Argument& other) {
           return other.memory && other.memory->owner() == own->owner();
         }) > 1;
}

}  // namespace

void capture_launch(const Launch& launch) {
  const auto job_path = settings().capture_folder / job_file_name;
  if (std::filesystem::exists(job_path)) {
    return;  // Another of the program's processes came first.
  }
  if (const auto obstacle = launch.obstacle(); !obstacle.empty()) {
    throw std::runtime_error{obstacle};
  }
  auto job = fmt::format("# Launch {} of {}\n{}--name {}\n", launch.number, launch.name,
                         saved_source(launch), launch.name);
  for (const auto& [option, sizes] : {std::pair{"global", &launch.global},
                                      {"local", &launch.local},
                                      {"offset", &launch.offset}}) {
    job += sizes->empty() ? "" : fmt::format("--{} {}\n", option, fmt::join(*sizes, ","));
  }
  const auto inputs = launch.read();
  const auto parameters = parameters_of(launch.kernel);
  const auto label_of = [&](std::size_t index) {
    return parameters[index].name.empty() ? std::to_string(index) : parameters[index].name;
  };
  for (std::size_t index = 0; index < inputs.size(); ++index) {
    job += fmt::format(
        "--arg {}={}\n", label_of(index),
        saved_argument(index, launch.arguments[index], parameters[index], inputs[index]));
  }
  // Before the launch, which may be the one that crashes.
  save_in_capture(job_file_name, job);

  const auto outputs = launch.run();
  launch.write(inputs, outputs);
  for (std::size_t index = 0; index < inputs.size(); ++index) {
    if (outputs[index] == inputs[index]) {
      continue;
    }
    const auto label = label_of(index);
    job +=
        shares_memory(launch, index)
            ? fmt::format("# In the program, {} shares its memory with another argument.\n", label)
            : fmt::format("--expect {}={}\n", label,
                          save_in_capture(fmt::format("expected-{}.raw", index), outputs[index]));
  }
  save_in_capture(job_file_name, job);
}

}  // namespace gpx::trace
