#include "src/base/build_words.hpp"

#include <fmt/format.h>

#include <gpx/error.hpp>

namespace gpx::base {

std::vector<BuildWord> read_build_words(const std::vector<std::string>& words) {
  std::vector<BuildWord> options;
  for (auto word = words.begin(); word != words.end(); ++word) {
    const auto flag = word->substr(0, 2);
    if (flag != "-D" && flag != "-I" && flag != "-U") {
      options.push_back({"", *word});
    } else if (*word == flag && word + 1 == words.end()) {
      throw InvalidArgument{fmt::format("the build option {} needs a value", flag)};
    } else {
      options.push_back({flag, *word == flag ? *++word : word->substr(2)});
    }
  }
  return options;
}

}  // namespace gpx::base
