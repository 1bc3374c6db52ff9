#pragma once

#include <memory>
#include <stdexcept>
#include <string>

#include <gpx/export.hpp>

namespace gpx {

enum class ErrorCategory {
  invalid_argument,
  no_device,
  unsupported,
  out_of_memory,
  build,
  runtime
};

/// The runtime call behind an error. Empty when gpx itself found the mistake.
struct VendorError {
  std::string call{};  ///< "clCreateBuffer"
  std::string name{};  ///< "CL_INVALID_BUFFER_SIZE"
  int code = 0;
};

/// The base of everything that gpx throws. `what()` is one line, except for a BuildError.
class GPX_API Error : public std::runtime_error {
 public:
  Error(ErrorCategory category, const std::string& message, VendorError vendor = {});

  [[nodiscard]] ErrorCategory category() const noexcept { return category_; }
  [[nodiscard]] const VendorError& vendor() const noexcept { return *vendor_; }

 private:
  ErrorCategory category_;
  std::shared_ptr<const VendorError> vendor_;  // Shared, so that copying an error cannot throw.
};

/// The caller made a mistake. Nothing was queued, and every handle is still usable.
class GPX_API InvalidArgument : public Error {
 public:
  explicit InvalidArgument(const std::string& message, VendorError vendor = {});
};

/// No device matches a selector.
class GPX_API NoDevice : public Error {
 public:
  explicit NoDevice(const std::string& message, VendorError vendor = {});
};

/// The device or this build of gpx lacks a feature.
class GPX_API Unsupported : public Error {
 public:
  explicit Unsupported(const std::string& message, VendorError vendor = {});
};

/// An allocation is larger than the device or the host can hold.
class GPX_API OutOfMemory : public Error {
 public:
  explicit OutOfMemory(const std::string& message, VendorError vendor = {});
};

/// The runtime or the operating system failed.
class GPX_API RuntimeError : public Error {
 public:
  explicit RuntimeError(const std::string& message, VendorError vendor = {});
};

/// A program does not compile. `what()` ends with the compiler's log.
class GPX_API BuildError : public Error {
 public:
  BuildError(const std::string& message, const std::string& log, VendorError vendor = {});

  [[nodiscard]] const std::string& log() const noexcept { return *log_; }

 private:
  std::shared_ptr<const std::string> log_;
};

}  // namespace gpx
