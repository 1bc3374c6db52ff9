#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace gpx::inspect {

/// A program's assembly, function by function.
class Disassembly {
 public:
  Disassembly() = default;
  /// Runs comgr in a child process. Throws Unsupported if that is missing or fails.
  static Disassembly of_amd_code(const std::string& code_object, const std::string& architecture);
  static Disassembly of_ptx(std::string_view ptx);

  /// The symbols of the kernel and of all that it calls, or none if there is no such kernel.
  [[nodiscard]] std::vector<std::string> reached_from(const std::string& kernel) const;
  [[nodiscard]] const std::string& text_of(const std::string& symbol) const {
    return functions_.at(symbol);
  }

 private:
  std::map<std::string, std::string, std::less<>> functions_;
};

}  // namespace gpx::inspect
