#pragma once

#include <string>
#include <vector>

#include <gpx/kernel.hpp>

namespace gpx::workloads::kernel {

/// A kernel's parameters as the user names them: by name, or by position from 0.
class Signature {
 public:
  explicit Signature(KernelInfo kernel) : kernel_{std::move(kernel)} {}

  [[nodiscard]] const std::vector<Parameter>& parameters() const { return kernel_.parameters; }
  /// Its name, or its position if the compiler gave none.
  [[nodiscard]] std::string name_of(std::size_t index) const;
  [[nodiscard]] std::size_t index_of(const std::string& name) const;

  /// The value for each parameter, from items of `[NAME=]VALUE`. One without a name takes the first
  /// parameter that no other names, and of two with one name the later counts.
  [[nodiscard]] std::vector<std::string> assign(const std::vector<std::string>& items) const;

  /// Throws InvalidArgument with the cause and the signature.
  [[noreturn]] void refuse(const std::string& cause) const;

 private:
  KernelInfo kernel_;
};

}  // namespace gpx::workloads::kernel
