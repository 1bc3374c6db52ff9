#include "tests/icd/support/query.hpp"

#include <sstream>
#include <stdexcept>

namespace gpx::test {

void Query::require(bool holds, const std::string& fault) const {
  if (!holds) {
    std::ostringstream message;
    message << "query 0x" << std::hex << name_ << " " << fault;
    throw std::runtime_error{message.str()};
  }
}

cl_int Query::status() const {
  std::size_t size = 0;
  return call_(0, nullptr, &size);
}

std::string Query::bytes() const {
  std::size_t size = SIZE_MAX;
  const cl_int status = call_(0, nullptr, &size);
  require(status == CL_SUCCESS, "gave " + std::to_string(status));
  require(size != SIZE_MAX, "gave no size");

  const std::string guard(16, '#');
  auto answer = std::string(size, '#') + guard;
  require(size < 2 || call_(size - 1, answer.data(), nullptr) == CL_INVALID_VALUE,
          "accepts too little room");
  require(call_(answer.size(), answer.data(), nullptr) == CL_SUCCESS, "refuses spare room");
  require(answer.ends_with(guard), "wrote past its size");
  answer.resize(size);
  return answer;
}

std::string Query::text() const {
  auto answer = bytes();
  require(!answer.empty() && answer.find('\0') == answer.size() - 1, "is not one string");
  answer.pop_back();
  return answer;
}

std::set<std::string> Query::words(char separator) const {
  std::set<std::string> words;
  std::istringstream stream{text()};
  for (std::string word; std::getline(stream, word, separator);) {
    require(word.empty() || words.insert(word).second, "repeats " + word);
  }
  return words;
}

std::set<std::string> Query::names() const {
  std::set<std::string> names;
  for (const auto& entry : list<cl_name_version>()) {
    names.insert(entry.name);
  }
  return names;
}

Query query(cl_platform_id platform, cl_uint name) {
  return {std::bind_front(clGetPlatformInfo, platform, name), name};
}

Query query(cl_device_id device, cl_uint name) {
  return {std::bind_front(clGetDeviceInfo, device, name), name};
}

Query query(cl_context context, cl_uint name) {
  return {std::bind_front(clGetContextInfo, context, name), name};
}

Query query(cl_command_queue queue, cl_uint name) {
  return {std::bind_front(clGetCommandQueueInfo, queue, name), name};
}

Query query(cl_mem memory, cl_uint name) {
  return {std::bind_front(clGetMemObjectInfo, memory, name), name};
}

Query query(cl_sampler sampler, cl_uint name) {
  return {std::bind_front(clGetSamplerInfo, sampler, name), name};
}

Query query(cl_program program, cl_uint name) {
  return {std::bind_front(clGetProgramInfo, program, name), name};
}

Query query(cl_kernel kernel, cl_uint name) {
  return {std::bind_front(clGetKernelInfo, kernel, name), name};
}

Query query(cl_event event, cl_uint name) {
  return {std::bind_front(clGetEventInfo, event, name), name};
}

Query query_image(cl_mem image, cl_uint name) {
  return {std::bind_front(clGetImageInfo, image, name), name};
}

Query query_build(cl_program program, cl_device_id device, cl_uint name) {
  return {std::bind_front(clGetProgramBuildInfo, program, device, name), name};
}

Query query_group(cl_kernel kernel, cl_device_id device, cl_uint name) {
  return {std::bind_front(clGetKernelWorkGroupInfo, kernel, device, name), name};
}

Query query_argument(cl_kernel kernel, cl_uint index, cl_uint name) {
  return {std::bind_front(clGetKernelArgInfo, kernel, index, name), name};
}

Query query_profile(cl_event event, cl_uint name) {
  return {std::bind_front(clGetEventProfilingInfo, event, name), name};
}

}  // namespace gpx::test
