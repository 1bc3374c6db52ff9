#pragma once

#include <string>
#include <vector>

namespace gpx::base {

/// `-D`, `-I` or `-U` with its value, joined or apart. Any other option is a value with no flag.
struct BuildWord {
  std::string flag;
  std::string value;
};

/// Throws InvalidArgument if the last flag lacks its value.
std::vector<BuildWord> read_build_words(const std::vector<std::string>& words);

}  // namespace gpx::base
