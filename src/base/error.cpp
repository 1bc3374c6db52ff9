#include <fmt/format.h>

#include <utility>

#include <gpx/error.hpp>

namespace gpx {

Error::Error(ErrorCategory category, const std::string& message, VendorError vendor)
    : std::runtime_error{message},
      category_{category},
      vendor_{std::make_shared<const VendorError>(std::move(vendor))} {}

InvalidArgument::InvalidArgument(const std::string& message, VendorError vendor)
    : Error{ErrorCategory::invalid_argument, message, std::move(vendor)} {}

NoDevice::NoDevice(const std::string& message, VendorError vendor)
    : Error{ErrorCategory::no_device, message, std::move(vendor)} {}

Unsupported::Unsupported(const std::string& message, VendorError vendor)
    : Error{ErrorCategory::unsupported, message, std::move(vendor)} {}

OutOfMemory::OutOfMemory(const std::string& message, VendorError vendor)
    : Error{ErrorCategory::out_of_memory, message, std::move(vendor)} {}

RuntimeError::RuntimeError(const std::string& message, VendorError vendor)
    : Error{ErrorCategory::runtime, message, std::move(vendor)} {}

BuildError::BuildError(const std::string& message, const std::string& log, VendorError vendor)
    : Error{ErrorCategory::build, log.empty() ? message : fmt::format("{}:\n{}", message, log),
            std::move(vendor)},
      log_{std::make_shared<const std::string>(log)} {}

}  // namespace gpx
