#pragma once

#include <algorithm>
#include <string>
#include <type_traits>
#include <vector>

#include "src/icd/refusal.hpp"

namespace gpx::icd {

/// The bytes that a `clGet...Info` call gives. A query returns a value of the exact type that the
/// specification names, a vector of them, a `bool` or text.
class Answer {
 public:
  // NOLINTBEGIN(google-explicit-constructor, bugprone-sizeof-expression)
  template <class T>
    requires std::is_trivially_copyable_v<T>
  Answer(const T& value) : bytes_{reinterpret_cast<const char*>(&value), sizeof(T)} {}
  template <class T>
  Answer(const std::vector<T>& values)
      : bytes_{reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)} {}
  Answer(bool value) : Answer{static_cast<cl_bool>(value)} {}
  Answer(const char* text) : Answer{std::string{text}} {}
  Answer(const std::string& text) : bytes_{text + '\0'} {}
  // NOLINTEND(google-explicit-constructor, bugprone-sizeof-expression)

  void give(std::size_t capacity, void* value, std::size_t* size) const {
    if (value != nullptr) {
      require(capacity >= bytes_.size(), CL_INVALID_VALUE, "the answer does not fit");
      std::ranges::copy(bytes_, static_cast<char*>(value));
    }
    if (size != nullptr) {
      *size = bytes_.size();
    }
  }

 private:
  std::string bytes_;
};

[[noreturn]] inline void refuse_query(cl_uint name) {
  throw Refusal{CL_INVALID_VALUE, "there is no query " + std::to_string(name)};
}

/// For the calls that fill an array, and say how many there are.
template <class T>
void give_list(const std::vector<T>& all, cl_uint capacity, T* list, cl_uint* count) {
  require(list == nullptr || capacity != 0, CL_INVALID_VALUE, "a list has room for nothing");
  if (list != nullptr) {
    std::copy_n(all.begin(), std::min<std::size_t>(capacity, all.size()), list);
  }
  if (count != nullptr) {
    *count = static_cast<cl_uint>(all.size());
  }
}

inline std::vector<cl_name_version> with_version(const std::vector<std::string>& names,
                                                 cl_version version) {
  std::vector<cl_name_version> list(names.size());
  for (std::size_t index = 0; index < names.size(); ++index) {
    list[index].version = version;
    names[index].copy(list[index].name, CL_NAME_VERSION_MAX_NAME_SIZE - 1);
  }
  return list;
}

}  // namespace gpx::icd
