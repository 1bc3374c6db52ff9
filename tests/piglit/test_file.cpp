#include "tests/piglit/test_file.hpp"

#include "src/base/os/files.hpp"
#include "src/base/text.hpp"

namespace gpx::piglit {

using base::after;
using base::before;
using base::trim;

std::string Section::value(const std::string& key) const {
  const auto found = entries.find(key);
  return found != entries.end() ? found->second : "";
}

std::vector<std::string> Section::values(const std::string& key) const {
  std::vector<std::string> found;
  for (auto [entry, end] = entries.equal_range(key); entry != end; ++entry) {
    found.push_back(entry->second);
  }
  return found;
}

std::vector<std::string> words_of(const std::string& text) {
  auto words = base::split(base::one_line(text), ' ');
  std::erase(words, "");
  return words;
}

TestFile::TestFile(const std::filesystem::path& path) : source{path} {
  const auto text = base::read_file(path);
  std::string entry;
  for (const auto& line :
       base::split(path.extension() == ".cl" ? before(after(text, "/*!"), "!*/") : text, '\n')) {
    entry += trim(before(line, "#"));
    if (entry.ends_with('\\')) {
      entry.back() = ' ';
      continue;
    }
    if (entry == "[test]") {
      tests.emplace_back();
    } else if (entry.find(':') != std::string::npos) {
      (tests.empty() ? config : tests.back())
          .entries.emplace(trim(before(entry, ":")), trim(after(entry, ":")));
    }
    entry.clear();
  }
  for (auto& test : tests) {
    for (const auto& [key, value] : config.entries) {
      if (!test.entries.contains(key)) {
        test.entries.emplace(key, value);
      }
    }
  }
  if (const auto name = config.value("program_source_file"); !name.empty()) {
    source = path.parent_path() / name;
  }
}

}  // namespace gpx::piglit
