#include "src/trace/hooks/sources.hpp"

#include <map>
#include <mutex>

#include "src/base/build_words.hpp"
#include "src/base/digest.hpp"
#include "src/base/os/replace_file.hpp"
#include "src/base/text.hpp"
#include "src/trace/hooks/hook.hpp"
#include "src/trace/hooks/log.hpp"

namespace gpx::trace {
namespace {

constexpr const char* source_is_unknown = "a program's source is not known";

using SharedSource = std::shared_ptr<const ProgramSource>;

struct KnownSources {
  std::mutex mutex;
  std::map<cl_program, SharedSource> of_program;
  /// By digest. Libraries keep the binaries that they build, and make later programs from them.
  std::map<std::string, SharedSource> of_binary;
};

void set_source(cl_program program, SharedSource source) {
  auto& known = lasting<KnownSources>();
  const std::scoped_lock lock{known.mutex};
  known.of_program[program] = std::move(source);
}

std::string text_of(cl_program program) {
  return query_text(runtime().clGetProgramInfo, program, cl_program_info{CL_PROGRAM_SOURCE});
}

void note_build(cl_program program, const char* options, cl_uint header_count = 0,
                const cl_program* headers = nullptr, const char** header_names = nullptr) {
  ProgramSource source;
  source.text = text_of(program);
  if (source.text.empty()) {
    return;
  }
  source.given_options = options != nullptr ? options : "";
  source.folder = std::filesystem::current_path();
  for (const auto& [flag, value] : base::read_build_words(
           base::split_words(base::with_plain_apostrophes(source.given_options)))) {
    if (flag == "-I") {
      source.include_folders.push_back(std::filesystem::absolute(value));
    } else {
      source.options.push_back(flag + value);
    }
  }
  source.include_folders.push_back(source.folder);
  for (cl_uint index = 0; index < header_count; ++index) {
    source.headers.emplace_back(header_names[index], text_of(headers[index]));
  }
  set_source(program, std::make_shared<const ProgramSource>(std::move(source)));
}

void track_builds(cl_icd_dispatch& table) {
  GPX_HOOK(clBuildProgram, [](const char*, auto next, cl_program program, cl_uint count,
                              const cl_device_id* devices, const char* options, auto... rest) {
    const auto status = next(program, count, devices, options, rest...);
    if (status == CL_SUCCESS) {
      quietly(source_is_unknown, [&] { note_build(program, options); });
    }
    return status;
  });

  GPX_HOOK(clCompileProgram,
           [](const char*, auto next, cl_program program, cl_uint count,
              const cl_device_id* devices, const char* options, cl_uint header_count,
              const cl_program* headers, const char** names, auto... rest) {
             const auto status =
                 next(program, count, devices, options, header_count, headers, names, rest...);
             if (status == CL_SUCCESS) {
               quietly(source_is_unknown,
                       [&] { note_build(program, options, header_count, headers, names); });
             }
             return status;
           });

  GPX_HOOK(clLinkProgram, [](const char*, auto next, cl_context context, cl_uint count,
                             const cl_device_id* devices, const char* options, cl_uint input_count,
                             const cl_program* inputs, auto... rest) {
    auto* const program = next(context, count, devices, options, input_count, inputs, rest...);
    if (program != nullptr) {
      quietly(source_is_unknown,
              [&] { set_source(program, input_count == 1 ? source_of(inputs[0]) : nullptr); });
    }
    return program;
  });
}

void track_binaries(cl_icd_dispatch& table) {
  GPX_HOOK(clGetProgramInfo, [](const char*, auto next, cl_program program, cl_program_info name,
                                std::size_t capacity, void* value, std::size_t* size) {
    const auto status = next(program, name, capacity, value, size);
    if (status == CL_SUCCESS && name == CL_PROGRAM_BINARIES && value != nullptr) {
      quietly(source_is_unknown, [&] {
        const auto bytes =
            query<std::size_t>(next, program, cl_program_info{CL_PROGRAM_BINARY_SIZES});
        const auto* binary = *static_cast<const char**>(value);
        const auto digest = base::digest_of({binary, binary != nullptr ? bytes : 0});
        auto source = source_of(program);
        auto& known = lasting<KnownSources>();
        const std::scoped_lock lock{known.mutex};
        known.of_binary[digest] = std::move(source);
      });
    }
    return status;
  });

  GPX_HOOK(clCreateProgramWithBinary, [](const char*, auto next, cl_context context, cl_uint count,
                                         const cl_device_id* devices, const std::size_t* lengths,
                                         const unsigned char** binaries, auto... rest) {
    auto* const program = next(context, count, devices, lengths, binaries, rest...);
    if (program != nullptr) {
      quietly(source_is_unknown, [&] {
        const auto digest = base::digest_of({reinterpret_cast<const char*>(*binaries), *lengths});
        auto& known = lasting<KnownSources>();
        const std::scoped_lock lock{known.mutex};
        known.of_program[program] = known.of_binary[digest];
      });
    }
    return program;
  });

  // Its handle may be that of an earlier program.
  GPX_HOOK(clCreateProgramWithIL, [](const char*, auto next, auto... parameters) {
    auto* const program = next(parameters...);
    quietly(source_is_unknown, [&] { set_source(program, nullptr); });
    return program;
  });
}

}  // namespace

void ProgramSource::save_headers(const std::filesystem::path& root) const {
  for (const auto& [name, contents] : headers) {
    const auto path = std::filesystem::path{name}.lexically_normal();
    if (path.is_relative() && path.has_filename() && *path.begin() != "..") {
      std::filesystem::create_directories((root / path).parent_path());
      base::replace_file(root / path, contents);
    }
  }
}

std::shared_ptr<const ProgramSource> source_of(cl_program program) {
  auto& known = lasting<KnownSources>();
  const std::scoped_lock lock{known.mutex};
  return known.of_program[program];
}

std::string binary_of(cl_program program) {
  // The program sees one device, so there is one binary.
  std::string binary(query<std::size_t>(runtime().clGetProgramInfo, program,
                                        cl_program_info{CL_PROGRAM_BINARY_SIZES}),
                     '\0');
  auto* place = binary.data();
  const bool is_given = !binary.empty() && runtime().clGetProgramInfo(
                                               program, CL_PROGRAM_BINARIES, sizeof(place),
                                               static_cast<void*>(&place), nullptr) == CL_SUCCESS;
  return is_given ? binary : "";
}

std::string quoted_words(const std::vector<std::string>& words) {
  std::vector<std::string> quoted;
  for (auto word : words) {
    for (const auto* special : {" ", "\"", "'"}) {
      word = base::replace_all(word, special, std::string{"\\"} + special);
    }
    quoted.push_back(std::move(word));
  }
  return base::join(quoted, " ");
}

void track_sources(cl_icd_dispatch& table) {
  track_builds(table);
  track_binaries(table);
}

}  // namespace gpx::trace
