#include "src/icd/objects/program.hpp"

#include <cstring>

#include "src/base/text.hpp"
#include "src/icd/api/entry.hpp"

namespace gpx::icd {
namespace {

cl_program create_program(cl_context handle, cl_uint count, const char** strings,
                          const std::size_t* lengths) {
  const auto context = find<Context>(handle);
  std::string source;
  for (std::size_t index = 0; const auto* string : required_list(count, strings)) {
    require(string != nullptr, CL_INVALID_VALUE, "a string of the source is null");
    // Some programs count the zero that ends a string.
    const auto length = lengths != nullptr ? lengths[index++] : 0;
    source.append(string, length != 0 ? strnlen(string, length) : std::strlen(string));
  }
  return hand_out(make<Program>(context, context->places(), std::move(source)));
}

cl_program load_program(cl_context handle, cl_uint count, const cl_device_id* devices,
                        const std::size_t* lengths, const unsigned char** binaries,
                        cl_int* statuses) {
  const auto context = find<Context>(handle);
  std::vector<Place> places;
  for (auto* const device : required_list(count, devices)) {
    places.push_back(context->place_of(device));
  }
  require(lengths != nullptr && binaries != nullptr, CL_INVALID_VALUE, "no binaries are given");

  std::vector<Build> builds;
  std::exception_ptr first_refusal;
  for (std::size_t index = 0; index < count; ++index) {
    cl_int status = CL_SUCCESS;
    try {
      require(lengths[index] != 0 && binaries[index] != nullptr, CL_INVALID_VALUE,
              "a binary is empty");
      builds.push_back(
          Build::from_binary(context->opened(places[index]),
                             {reinterpret_cast<const char*>(binaries[index]), lengths[index]}));
    } catch (const Refusal& refusal) {
      status = refusal.code();
      first_refusal = first_refusal ? first_refusal : std::current_exception();
    }
    if (statuses != nullptr) {
      statuses[index] = status;
    }
  }
  if (first_refusal) {
    std::rethrow_exception(first_refusal);
  }
  return hand_out(make<Program>(context, std::move(places), std::nullopt, std::move(builds)));
}

/// What `each` gives for every device of the program.
template <class Each>
auto for_each_device(const Program& program, const Each& each) {
  std::vector<decltype(each(Place{}))> all(program.places().size());
  std::ranges::transform(program.places(), all.begin(), each);
  return all;
}

Answer answer_about(Program& program, cl_program_info name) {
  switch (name) {
    case CL_PROGRAM_REFERENCE_COUNT:
      return program.references();
    case CL_PROGRAM_CONTEXT:
      return program.context().handle();
    case CL_PROGRAM_NUM_DEVICES:
      return static_cast<cl_uint>(program.places().size());
    case CL_PROGRAM_DEVICES:
      return for_each_device(
          program, [&](Place place) { return program.context().devices()[place]->handle(); });
    case CL_PROGRAM_SOURCE:
      return program.source().value_or("");
    case CL_PROGRAM_IL:
      return std::vector<char>{};
    case CL_PROGRAM_BINARY_SIZES:
      return for_each_device(program,
                             [&](Place place) { return program.build_on(place).binary().size(); });
    case CL_PROGRAM_NUM_KERNELS:
      return program.kernel_names().size();
    case CL_PROGRAM_KERNEL_NAMES:
      return base::join(program.kernel_names(), ";");
    case CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT:
    case CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT:
      return false;
    default:
      refuse_query(name);
  }
}

/// Unlike any other answer, binaries go where the caller's pointers point.
void query_program(cl_program handle, cl_program_info name, std::size_t capacity, void* value,
                   std::size_t* size) {
  const auto program = find<Program>(handle);
  if (name != CL_PROGRAM_BINARIES) {
    answer_about(*program, name).give(capacity, value, size);
    return;
  }
  const auto& places = program->places();
  std::vector<char*> targets(places.size());
  if (value != nullptr) {
    require(capacity >= targets.size() * sizeof(char*), CL_INVALID_VALUE,
            "there are fewer pointers than devices");
    std::copy_n(static_cast<char**>(value), targets.size(), targets.begin());
  }
  for (std::size_t index = 0; index < places.size(); ++index) {
    if (targets[index] != nullptr) {
      std::ranges::copy(program->build_on(places[index]).binary(), targets[index]);
    }
  }
  Answer{targets}.give(0, nullptr, size);
}

Answer query_build(cl_program handle, cl_device_id device, cl_program_build_info name) {
  const auto program = find<Program>(handle);
  const auto build = program->build_on(program->place_of(device));
  switch (name) {
    case CL_PROGRAM_BUILD_STATUS:
      return build.status;
    case CL_PROGRAM_BUILD_OPTIONS:
      return build.options;
    case CL_PROGRAM_BUILD_LOG:
      return build.log;
    case CL_PROGRAM_BINARY_TYPE:
      return build.binary_type();
    case CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE:
      return std::size_t{0};  // The compilers do not report it.
    default:
      refuse_query(name);
  }
}

}  // namespace

void serve_programs(cl_icd_dispatch& table) {
  GPX_SERVE(clCreateProgramWithSource, create_program);
  GPX_SERVE(clCreateProgramWithBinary, load_program);
  GPX_SERVE(clRetainProgram, retain<Program>);
  GPX_SERVE(clReleaseProgram, release<Program>);
  GPX_SERVE(clGetProgramInfo, query_program);
  GPX_SERVE(clGetProgramBuildInfo, query_build);
}

}  // namespace gpx::icd
