#pragma once

#include <exception>
#include <string>
#include <string_view>

#include "src/trace/format/records.hpp"

/// This process's trace file. Any thread may write to it.
namespace gpx::trace {

/// Creates the file, which shows that the process has used OpenCL.
void start_log();

/// False in a child of `fork`, where the runtime is unusable and the file is the parent's.
bool is_logging();

void write_record(Record record, std::string_view text = {}) noexcept;

/// The `subject` that stands for a name.
std::uint32_t subject_for(std::string_view name);

/// Runs some work of the hooks' own. If that fails, the program goes on, and the results say so.
template <class Work>
void quietly(const char* consequence, const Work& work) noexcept {
  try {
    if (is_logging()) {
      work();
    }
  } catch (const std::exception& error) {
    write_record({.kind = Kind::problem}, std::string{consequence} + ": " + error.what());
  }
}

}  // namespace gpx::trace
