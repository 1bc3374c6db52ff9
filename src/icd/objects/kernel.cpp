#include "src/icd/objects/kernel.hpp"

#include <algorithm>
#include <cstring>

#include "src/icd/objects/image.hpp"
#include "src/icd/objects/sampler.hpp"
#include "src/icd/schedule/exit.hpp"

namespace gpx::icd {
namespace {

/// In the order of ImageKind.
constexpr auto image_type_names =
    std::to_array<std::string_view>({"image1d_t", "image1d_buffer_t", "image1d_array_t",
                                     "image2d_t", "image2d_array_t", "image3d_t"});

const void* handle_at(const void* value) {
  const void* handle = nullptr;
  if (value != nullptr) {
    std::memcpy(static_cast<void*>(&handle), value, sizeof(handle));
  }
  return handle;
}

/// An OpenCL runtime may describe a typedef of `sampler_t` as a value, or not describe a parameter
/// at all. The argument then tells.
ParameterKind kind_for(const Parameter& parameter, std::size_t size, const void* value) {
  const bool is_unknown = parameter.kind == ParameterKind::unknown;
  if (!is_unknown && (parameter.kind != ParameterKind::value || parameter.size == size)) {
    return parameter.kind;
  }
  const auto* handle = size == sizeof(void*) ? handle_at(value) : nullptr;
  if (try_find<Sampler>(handle)) {
    return ParameterKind::sampler;
  }
  if (is_unknown && value == nullptr) {
    return ParameterKind::local_memory;
  }
  if (is_unknown && try_find<Memory>(handle)) {
    return try_find<Image>(handle) ? ParameterKind::image : ParameterKind::buffer;
  }
  return ParameterKind::value;
}

void check_image_argument(const Parameter& parameter, const Image& image) {
  const auto wanted = image_type_names.at(static_cast<std::size_t>(image.shape().kind));
  // A typedef's name tells nothing.
  require(parameter.type_name == wanted ||
              std::ranges::count(image_type_names, parameter.type_name) == 0,
          CL_INVALID_MEM_OBJECT, "the image is of another kind than the parameter");
  require(!(has_qualifier(parameter, "read_only") && image.has_flag(CL_MEM_WRITE_ONLY)) &&
              !(has_qualifier(parameter, "write_only") && image.has_flag(CL_MEM_READ_ONLY)),
          CL_INVALID_ARG_VALUE, "the image's flags forbid the parameter's access");
}

}  // namespace

bool has_qualifier(const Parameter& parameter, std::string_view qualifier) {
  return std::ranges::count(parameter.qualifiers, qualifier) != 0;
}

Kernel::Kernel(std::shared_ptr<Program> program, const std::string& name)
    : program_{std::move(program)}, executables_{program_->executables()} {
  require_runtime();
  for (const auto& executable : *executables_) {
    auto& kernel = built_.emplace_back();
    if (!executable) {
      continue;
    }
    require(std::ranges::count(executable.kernel_names(), name) != 0, CL_INVALID_KERNEL_NAME,
            "the program has no kernel of that name");
    kernel = executable.kernel(name);
    require(info_ == nullptr || info_->parameters.size() == kernel.info().parameters.size(),
            CL_INVALID_KERNEL_DEFINITION, "the kernel's parameters differ between devices");
    info_ = &kernel.info();
  }
  slots_.resize(info_->parameters.size());
}

std::shared_ptr<Kernel> Kernel::clone() const {
  auto copy = make<Kernel>(program_, info_->name);
  const std::scoped_lock lock{mutex_};
  copy->slots_ = slots_;
  copy->values_ = values_;
  return copy;
}

const Parameter& Kernel::parameter(cl_uint index) const {
  require(index < info_->parameters.size(), CL_INVALID_ARG_INDEX,
          "the kernel has no argument with that index");
  return info_->parameters[index];
}

Kernel::Slot Kernel::memory_slot(cl_uint index, std::size_t size, const void* value) {
  require(size == sizeof(cl_mem), CL_INVALID_ARG_SIZE, "the size is not that of a cl_mem");
  const auto& wanted = parameter(index);
  const bool wants_image = wanted.kind == ParameterKind::image;
  require(value != nullptr || !wants_image, CL_INVALID_ARG_VALUE, "an image argument is null");
  values_.set(index, nullptr);
  const auto* handle = handle_at(value);
  if (handle == nullptr && !wants_image) {
    return {.is_set = true};
  }
  const auto memory = find<Memory>(handle);
  const bool is_image = memory->description().type != CL_MEM_OBJECT_BUFFER;
  require(&memory->context() == &program_->context() &&
              (wanted.kind == ParameterKind::unknown || wants_image == is_image),
          CL_INVALID_MEM_OBJECT, "the memory is of another context, or of the wrong kind");
  if (is_image) {
    check_image_argument(wanted, static_cast<const Image&>(*memory));
  }
  const bool only_reads = memory->has_flag(CL_MEM_READ_ONLY) ||
                          has_qualifier(wanted, is_image ? "read_only" : "constant");
  return {.is_set = true, .memory = memory, .may_write = !only_reads};
}

void Kernel::set_sampler(cl_uint index, std::size_t size, const void* value) {
  require(size == sizeof(cl_sampler), CL_INVALID_ARG_SIZE, "the size is not that of a cl_sampler");
  require(value != nullptr, CL_INVALID_ARG_VALUE, "a sampler argument is null");
  auto sampler = find<Sampler>(handle_at(value))->value;
  // OpenCL leaves reads with such a sampler undefined, but the library would refuse the launch.
  if (sampler.address >= AddressMode::repeat && !sampler.normalized_coordinates) {
    sampler.address = AddressMode::edge;
  }
  values_.set(index, sampler);
}

void Kernel::set_argument(cl_uint index, std::size_t size, const void* value) {
  const auto& wanted = parameter(index);
  const std::scoped_lock lock{mutex_};
  Slot slot{.is_set = true};
  switch (kind_for(wanted, size, value)) {
    case ParameterKind::buffer:
    case ParameterKind::image:
      slot = memory_slot(index, size, value);
      break;
    case ParameterKind::sampler:
      set_sampler(index, size, value);
      break;
    case ParameterKind::local_memory:
      require(value == nullptr, CL_INVALID_ARG_VALUE, "local memory takes no value");
      require(size != 0, CL_INVALID_ARG_SIZE, "local memory of 0 bytes is asked for");
      values_.set(index, local(size));
      slot.local_bytes = size;
      break;
    default:
      require(value != nullptr, CL_INVALID_ARG_VALUE, "the value is null");
      require(wanted.size != 0 ? size == wanted.size : size != 0, CL_INVALID_ARG_SIZE,
              "the size is not that of the parameter");
      values_.set_bytes(index, {static_cast<const std::byte*>(value), size});
  }
  slots_[index] = std::move(slot);
}

std::size_t Kernel::local_bytes(Place place) const {
  const std::scoped_lock lock{mutex_};
  auto bytes = on(place).info().local_bytes;
  for (const auto& slot : slots_) {
    bytes = multiply_add(1, bytes, slot.local_bytes);
  }
  return bytes;
}

Arguments Kernel::arguments_on(Place place, std::vector<Use>& uses) const {
  uses.reserve(slots_.size());
  const std::scoped_lock lock{mutex_};
  auto arguments = values_;
  for (std::size_t index = 0; index < slots_.size(); ++index) {
    const auto& slot = slots_[index];
    require(slot.is_set, CL_INVALID_KERNEL_ARGS, "an argument is not set");
    if (!slot.memory) {
      continue;
    }
    // `uses` holds the memory from here on, so that it is never destroyed under the lock.
    const auto& memory = uses.emplace_back(Use{slot.memory->lock(), slot.may_write}).memory;
    require(memory != nullptr, CL_INVALID_KERNEL_ARGS, "an argument's memory has been released");
    if (memory->description().type == CL_MEM_OBJECT_BUFFER) {
      arguments.set(index, static_cast<Buffer&>(*memory).on(place));
    } else {
      arguments.set(index, static_cast<Image&>(*memory).on(place));
    }
  }
  return arguments;
}

}  // namespace gpx::icd
