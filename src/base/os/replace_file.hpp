#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

#include "src/base/os/descriptor.hpp"

/// Failures are thrown as InvalidArgument, with the file's name and the cause.
namespace gpx::base {

/// Throws unless `replace_file(path, ...)` could begin. Changes nothing.
void check_replaceable(const std::filesystem::path& path);

/// Whether `path` is the temporary file of a `replace_file` that has not finished, or was killed.
bool is_draft(const std::filesystem::path& path);

/// Replaces the contents of `path` atomically with what `write` writes. A symbolic link and
/// permissions stay as they are. A device or pipe is written in place.
void replace_file(const std::filesystem::path& path,
                  const std::function<void(const Descriptor&)>& write);
void replace_file(const std::filesystem::path& path, std::string_view contents);

}  // namespace gpx::base
