#include "workloads/kernel/job.hpp"

#include <fmt/core.h>

#include <cmath>
#include <limits>
#include <map>

#include <gpx/error.hpp>

#include "workloads/common/cases.hpp"
#include "workloads/common/output_file.hpp"
#include "workloads/common/random_bytes.hpp"
#include "workloads/kernel/data/argument.hpp"
#include "workloads/kernel/data/comparison.hpp"

namespace gpx::workloads::kernel {
namespace {

/// An argument that the kernel may write.
struct Resource {
  std::string name;
  Buffer buffer{};
  Image image{};
  Argument argument{};
  Array input{};
  Array output{};
  std::optional<std::vector<std::byte>> expected{};
  std::string expected_file{};
  std::optional<bench::File> save_to{};
};

class KernelJob final : public bench::Job {
 public:
  KernelJob(const bench::Setup& setup, Launch launch, double tolerance)
      : launch_{std::move(launch)},
        tolerance_{tolerance},
        shared_file_{setup.shared_file},
        label_{fmt::format("{}:{} {}", setup.device.info().backend, setup.device.info().index,
                           to_string(setup.language))} {
    const auto& signature = launch_.signature;
    const auto values = signature.assign(setup.options.texts("arg"));
    for (std::size_t index = 0; index < values.size(); ++index) {
      try {
        if (setup.options.has("twin") && setup.language == Language::hip) {
          check_twin_parameter(signature.parameters()[index],
                               launch_.kernel.info().parameters.at(index));
        }
        bind(setup.device, index,
             parse_argument(
                 values[index], signature.parameters()[index],
                 {.seed = scramble(setup.seed) + index,
                  .max_bytes = setup.device.info().max_buffer_size,
                  .language = setup.options.has("twin") ? Language::opencl_c : setup.language}));
      } catch (const InvalidArgument& error) {
        signature.refuse(fmt::format("--arg {}={}: {}", signature.name_of(index),
                                     base::one_line(values[index]), error.what()));
      }
    }
    for (const auto& name : setup.options.texts("expect")) {
      auto& resource = resource_named(name);
      if (resource.expected) {
        signature.refuse(fmt::format("--expect names {} twice", resource.name));
      }
      expect(resource, setup.options.file("expect " + name));
    }
    for (const auto& name : setup.options.texts("save")) {
      auto& resource = resource_named(name);
      if (std::exchange(resource.save_to, setup.options.file("save " + name))) {
        signature.refuse(fmt::format("--save names {} twice", resource.name));
      }
      check_saveable(resource.argument, resource.save_to->name);
    }
  }

  [[nodiscard]] bench::JobInfo info() const override {
    return {.work = microsecond, .details = launch_.details};
  }

  /// A kernel may read what it writes, so the inputs take the poison's place.
  void poison(const Queue& queue) override {
    for (const auto& [index, resource] : resources_) {
      resource.image ? queue.write(resource.image, resource.input.bytes)
                     : queue.write(resource.buffer, resource.input.bytes);
    }
  }

  void run(const Queue& queue) override { queue.launch(launch_.kernel, launch_.grid, arguments_); }

  /// Of one launch from the untouched inputs.
  bench::Check check(const Queue& queue) override {
    poison(queue);
    run(queue);
    std::vector<std::string> files;
    for (auto& [index, resource] : resources_) {
      auto& output = resource.output;
      resource.image ? queue.read(resource.image, output.bytes)
                     : queue.read(resource.buffer, output.bytes);
      if (const auto file = std::exchange(resource.save_to, std::nullopt)) {
        open_output(*file).write(encode_for_file(resource.argument, output.bytes, file->name));
      }
      if (resource.expected) {
        files.push_back(base::quote(resource.expected_file));
        if (auto mismatch = compare(output, output.bytes, *resource.expected, tolerance_,
                                    resource.name, files.back());
            !mismatch.empty()) {
          return {mismatch};
        }
      }
    }
    if (resources_.empty() || std::isinf(tolerance_)) {
      return {.basis = bench::Basis::nothing};
    }
    return {.mismatch = compare_with_first_arm(),
            .reference = files.empty() ? "the other arms" : base::join(files),
            .basis = files.empty() ? bench::Basis::other_arms : bench::Basis::reference};
  }

 private:
  void bind(const Device& device, std::size_t index, const Argument& argument) {
    if (argument.kind == ParameterKind::value) {
      // HIP's three-lane vectors lack OpenCL's padding.
      const auto& own = launch_.kernel.info().parameters.at(index);
      const auto& bytes = argument.data.bytes;
      arguments_.set_bytes(index, std::span{bytes}.first(argument.data.lanes == 3 && own.size != 0
                                                             ? std::min(own.size, bytes.size())
                                                             : bytes.size()));
    } else if (argument.kind == ParameterKind::local_memory) {
      arguments_.set(index, local(argument.local_bytes));
    } else if (argument.kind == ParameterKind::sampler) {
      arguments_.set(index, argument.sampler);
    } else if (argument.data.bytes.empty()) {
      arguments_.set(index, nullptr);
    } else {
      auto& resource = resources_[index] = {.name = launch_.signature.name_of(index),
                                            .argument = argument,
                                            .input = argument.data,
                                            .output = argument.data};
      if (argument.kind == ParameterKind::image) {
        arguments_.set(index,
                       resource.image = device.create_image(argument.image_size, argument.format));
      } else {
        arguments_.set(index, resource.buffer = device.create_buffer(argument.data.bytes.size()));
      }
    }
  }

  Resource& resource_named(const std::string& name) {
    const auto found = resources_.find(launch_.signature.index_of(name));
    if (found == resources_.end()) {
      launch_.signature.refuse(fmt::format("{} is no buffer or image, so it has no output", name));
    }
    return found->second;
  }

  static void expect(Resource& resource, const bench::File& file) {
    resource.expected = read_expected(resource.argument, file);
    resource.expected_file = file.name;
  }

  /// The first arm to get here leaves its name and its outputs for the others.
  [[nodiscard]] std::string compare_with_first_arm() const {
    const auto first = base::read_file(shared_file_, std::numeric_limits<std::size_t>::max());
    if (first.empty()) {
      const auto file =
          base::open_file(shared_file_, O_WRONLY, "the outputs' scratch file (in TMPDIR)");
      file.write(label_ + '\n');
      for (const auto& [index, resource] : resources_) {
        file.write(encode_for_file(resource.argument, resource.output.bytes, ""));
      }
      return "";
    }
    const std::string source{base::before(first, "\n")};
    auto rest = std::as_bytes(std::span{first}).subspan(source.size() + 1);
    for (const auto& [index, resource] : resources_) {
      const auto size = resource.output.bytes.size();
      if (size > rest.size()) {
        throw InvalidArgument{fmt::format("{} is larger here than on {}; did its file change?",
                                          resource.name, source)};
      }
      if (auto mismatch =
              compare(resource.output, resource.output.bytes, rest.first(size), tolerance_,
                      resource.name, source == label_ ? "an earlier launch" : source);
          !mismatch.empty()) {
        return mismatch;
      }
      rest = rest.subspan(size);
    }
    return "";
  }

  Launch launch_;
  double tolerance_;
  std::filesystem::path shared_file_;
  std::string label_;
  Arguments arguments_;
  std::map<std::size_t, Resource> resources_;
};

}  // namespace

std::unique_ptr<bench::Job> prepare_job(const bench::Setup& setup, Launch launch,
                                        double tolerance) {
  return std::make_unique<KernelJob>(setup, std::move(launch), tolerance);
}

}  // namespace gpx::workloads::kernel
