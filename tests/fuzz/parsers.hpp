#pragma once

#include <functional>
#include <string>
#include <vector>

namespace gpx::test {

/// One of gpx's own parsers, for the property tests and for libFuzzer.
struct Parser {
  std::string name;
  /// Throws InvalidArgument if the parser refuses the input, and std::logic_error if what it
  /// made of it breaks a property.
  std::function<void(const std::string& input)> check;
  /// Inputs that it takes.
  std::vector<std::string> seeds;
};

const std::vector<Parser>& parsers();

}  // namespace gpx::test
