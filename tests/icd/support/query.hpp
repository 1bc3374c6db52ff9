#pragma once

#include <cstring>
#include <functional>
#include <set>
#include <string>
#include <vector>

#include "tests/icd/support/status.hpp"

namespace gpx::test {

/// One question to a clGet*Info call. Reading the answer also checks the rules that all such calls
/// share: the size is exact, nothing is written past it, and too little room is refused.
class Query {
 public:
  using Call = std::function<cl_int(std::size_t, void*, std::size_t*)>;

  Query(Call call, cl_uint name) : call_{std::move(call)}, name_{name} {}

  [[nodiscard]] cl_int status() const;
  [[nodiscard]] std::string bytes() const;
  [[nodiscard]] std::string text() const;
  [[nodiscard]] std::set<std::string> words(char separator = ' ') const;
  /// Of a list of `cl_name_version`.
  [[nodiscard]] std::set<std::string> names() const;

  // NOLINTBEGIN(bugprone-sizeof-expression): handles are pointers.
  template <typename T>
  [[nodiscard]] std::vector<T> list() const {
    const auto answer = bytes();
    require(answer.size() % sizeof(T) == 0, "has the wrong size");
    std::vector<T> values(answer.size() / sizeof(T));
    answer.copy(reinterpret_cast<char*>(values.data()), answer.size());
    return values;
  }
  // NOLINTEND(bugprone-sizeof-expression)

  template <typename T>
  [[nodiscard]] T as() const {
    const auto values = list<T>();
    require(values.size() == 1, "has the wrong size");
    return values.front();
  }

 private:
  void require(bool holds, const std::string& fault) const;

  Call call_;
  cl_uint name_;
};

Query query(cl_platform_id platform, cl_uint name);
Query query(cl_device_id device, cl_uint name);
Query query(cl_context context, cl_uint name);
Query query(cl_command_queue queue, cl_uint name);
Query query(cl_mem memory, cl_uint name);
Query query(cl_sampler sampler, cl_uint name);
Query query(cl_program program, cl_uint name);
Query query(cl_kernel kernel, cl_uint name);
Query query(cl_event event, cl_uint name);
Query query_image(cl_mem image, cl_uint name);
Query query_build(cl_program program, cl_device_id device, cl_uint name);
Query query_group(cl_kernel kernel, cl_device_id device, cl_uint name);
Query query_argument(cl_kernel kernel, cl_uint index, cl_uint name);
Query query_profile(cl_event event, cl_uint name);

}  // namespace gpx::test
