#include "tests/support/folder.hpp"

#include <cstdlib>
#include <stdexcept>

#include "src/base/os/files.hpp"
#include "src/base/os/replace_file.hpp"

namespace gpx::test {

namespace fs = std::filesystem;

Folder::Folder() {
  std::string name = fs::temp_directory_path() / "gpx test-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) {
    throw std::runtime_error{"cannot create " + name};
  }
  path_ = name;
}

Folder::~Folder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

std::string Folder::write(const std::string& name, const std::string& contents) const {
  fs::create_directories((path_ / name).parent_path());
  base::replace_file(path_ / name, contents);
  return *this / name;
}

std::string Folder::read(const std::string& name) const {
  return base::read_file(path_ / name);
}

std::set<std::string> Folder::names() const {
  std::set<std::string> names;
  for (const auto& entry : fs::directory_iterator{path_}) {
    names.insert(entry.path().filename());
  }
  return names;
}

}  // namespace gpx::test
