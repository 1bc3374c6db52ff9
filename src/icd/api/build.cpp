#include <mutex>

#include "src/base/text.hpp"
#include "src/icd/api/entry.hpp"
#include "src/icd/objects/program.hpp"

namespace gpx::icd {
namespace {

/// Is called before the call returns, since every build is done by then.
using BuildCallback = void (*)(cl_program, void*);

std::string text_or_empty(const char* text) {
  return text != nullptr ? text : "";
}

/// `owner` is a program or a context. No devices stand for all of its own.
template <class Owner>
std::vector<Place> places_for(const Owner& owner, cl_uint count, const cl_device_id* devices) {
  std::vector<Place> places;
  for (auto* const device : optional_list(count, devices)) {
    places.push_back(owner.place_of(device));
  }
  return places.empty() ? owner.places() : places;
}

void notify_and_check(const Program& program, const std::vector<Place>& places, cl_int error,
                      BuildCallback callback, void* user_data) {
  // The first build loads PoCL's compiler, which has exit handlers too.
  static std::once_flag first_build;
  std::call_once(first_build, prepare_for_exit);
  if (callback != nullptr) {
    callback(program.handle(), user_data);
  }
  if (error != CL_SUCCESS) {
    throw Refusal{error, program.build_on(places.front()).log};
  }
}

void build_program(cl_program handle, cl_uint count, const cl_device_id* devices,
                   const char* given_options, BuildCallback callback, void* user_data) {
  const auto program = find<Program>(handle);
  const auto places = places_for(*program, count, devices);
  check_callback(callback, user_data);
  const auto options = text_or_empty(given_options);
  const auto step = [&](Place place, const Build& last) -> Build {
    const auto& device = program->context().opened(place);
    if (program->source()) {
      const auto executable = build_source(device, *program->source(), options);
      return {.log = executable.log(), .executable = executable};
    }
    require(last.binary_type() != CL_PROGRAM_BINARY_TYPE_NONE, CL_INVALID_BINARY,
            "the program has no binary for the device");
    return last.executable ? last : link_units(device, last.units.all);
  };
  const auto error =
      program->rebuild(places, options, {CL_INVALID_BUILD_OPTIONS, CL_BUILD_PROGRAM_FAILURE}, step);
  notify_and_check(*program, places, error, callback, user_data);
}

std::vector<Header> read_headers(cl_uint count, const cl_program* programs, const char** names) {
  optional_list(count, names);
  std::vector<Header> headers;
  for (auto* const handle : optional_list(count, programs)) {
    const auto header = find<Program>(handle);
    const auto* name = names[headers.size()];
    require(header->source().has_value(), CL_INVALID_OPERATION, "a header has no source");
    require(name != nullptr, CL_INVALID_VALUE, "a header has no name");
    headers.push_back({name, *header->source()});
  }
  return headers;
}

void compile_program(cl_program handle, cl_uint count, const cl_device_id* devices,
                     const char* options, cl_uint header_count, const cl_program* headers,
                     const char** header_names, BuildCallback callback, void* user_data) {
  const auto program = find<Program>(handle);
  const auto places = places_for(*program, count, devices);
  check_callback(callback, user_data);
  auto included = read_headers(header_count, headers, header_names);
  require(program->source().has_value(), CL_INVALID_OPERATION, "the program has no source");
  Unit unit{*program->source(), text_or_empty(options), std::move(included)};
  const auto step = [&](Place place, const Build& /*last*/) -> Build {
    unit.compiled = compile_unit(program->context().opened(place), unit);
    return {.log = unit.compiled.log(), .units = Units{.all = {unit}}};
  };
  const auto error = program->rebuild(
      places, unit.options, {CL_INVALID_COMPILER_OPTIONS, CL_COMPILE_PROGRAM_FAILURE}, step);
  notify_and_check(*program, places, error, callback, user_data);
}

/// Checks the options of a link. Those for maths only permit, and PoCL refuses them, so they go no
/// further.
bool asks_for_library(const std::string& text) {
  constexpr auto maths_options = std::to_array<std::string_view>(
      {"-cl-denorms-are-zero", "-cl-no-signed-zeros", "-cl-no-signed-zeroes",
       "-cl-unsafe-math-optimizations", "-cl-finite-math-only", "-cl-fast-relaxed-math",
       "-cl-no-subgroup-ifp", "-cl-kernel-arg-info"});
  const auto words = base::split_words(text);
  const bool makes_library = std::ranges::count(words, "-create-library") != 0;
  for (const auto& word : words) {
    require(std::ranges::count(maths_options, word) != 0 ||
                (makes_library && (word == "-create-library" || word == "-enable-link-options")),
            CL_INVALID_LINKER_OPTIONS, "an option is not one of the linker's");
  }
  return makes_library;
}

/// The units of all inputs on one device. Empty if none of them is compiled there.
std::vector<Unit> units_on(Place place, const std::vector<std::shared_ptr<Program>>& inputs) {
  std::vector<Unit> units;
  std::size_t compiled_inputs = 0;
  for (const auto& input : inputs) {
    const auto own = input->build_on(place).units.all;
    units.insert(units.end(), own.begin(), own.end());
    compiled_inputs += own.empty() ? 0U : 1U;
  }
  require(compiled_inputs == 0 || compiled_inputs == inputs.size(), CL_INVALID_OPERATION,
          "only some of the programs are compiled for a device");
  return units;
}

/// A link that fails still gives a program, for its log.
Made<cl_program> link_program(cl_context handle, cl_uint count, const cl_device_id* devices,
                              const char* given_options, cl_uint input_count,
                              const cl_program* input_handles, BuildCallback callback,
                              void* user_data) {
  const auto context = find<Context>(handle);
  const auto places = places_for(*context, count, devices);
  check_callback(callback, user_data);
  std::vector<std::shared_ptr<Program>> inputs;
  for (auto* const input : required_list(input_count, input_handles)) {
    inputs.push_back(find<Program>(input));
    require(&inputs.back()->context() == context.get(), CL_INVALID_PROGRAM,
            "a program is of another context");
  }
  const auto options = text_or_empty(given_options);
  const bool makes_library = asks_for_library(options);
  auto linked_places = places;
  std::erase_if(linked_places, [&](Place place) { return units_on(place, inputs).empty(); });
  require(!linked_places.empty(), CL_INVALID_OPERATION, "the programs are not compiled");

  const auto step = [&](Place place, const Build& /*last*/) -> Build {
    auto units = units_on(place, inputs);
    if (makes_library) {
      return {.units = Units{.is_library = true, .all = std::move(units)}};
    }
    return link_units(context->opened(place), units);
  };
  const auto program = make<Program>(context, places, std::nullopt);
  const auto error = program->rebuild(linked_places, options,
                                      {CL_INVALID_LINKER_OPTIONS, CL_LINK_PROGRAM_FAILURE}, step);
  auto* const linked = hand_out(program);
  try {
    notify_and_check(*program, linked_places, error, callback, user_data);
    return {linked, CL_SUCCESS};
  } catch (const Refusal&) {
    return {linked, code_of_exception("clLinkProgram")};
  }
}

}  // namespace

void serve_builds(cl_icd_dispatch& table) {
  GPX_SERVE(clBuildProgram, build_program);
  GPX_SERVE(clCompileProgram, compile_program);
  GPX_SERVE(clLinkProgram, link_program);
}

}  // namespace gpx::icd
