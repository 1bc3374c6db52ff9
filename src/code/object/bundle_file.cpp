#include "src/code/object/bundle_file.hpp"

#include <fmt/format.h>

#include <gpx/error.hpp>

#include "src/base/digest.hpp"
#include "src/base/text.hpp"
#include "src/code/object/code_object.hpp"

namespace gpx::code {
namespace {

constexpr std::string_view signature = "gpx bundle ";
/// Version 2 only adds fields, but its OpenCL C kernels for HIP take other arguments.
constexpr std::uint64_t format_version = 2;

std::string_view take(std::string_view& bytes, std::size_t count) {
  const auto head = bytes.substr(0, count);
  bytes.remove_prefix(head.size());
  return head;
}

std::string_view take_line(std::string_view& bytes) {
  const auto line = take(bytes, bytes.find('\n'));
  take(bytes, 1);
  return line;
}

}  // namespace

std::string to_bundle_file(const std::vector<backend::CodeObject>& objects) {
  std::string body;
  for (const auto& object : objects) {
    const auto bytes = serialize(object);
    body += std::to_string(bytes.size()) + "\n" + bytes;
  }
  return fmt::format("{}{}\n{}\n", signature, format_version, base::digest_of(body)) + body;
}

std::vector<backend::CodeObject> parse_bundle_file(std::string_view bytes,
                                                   const std::string& name) {
  if (take(bytes, signature.size()) != signature) {
    throw InvalidArgument{name + " is not a gpx bundle; gpx-cc makes one"};
  }
  const auto version = base::parse_whole_number(take_line(bytes));
  if (version > format_version) {
    throw InvalidArgument{
        fmt::format("{} has format version {}, but this gpx reads up to {}; update gpx", name,
                    *version, format_version)};
  }
  const auto checksum = take_line(bytes);
  if (version.value_or(0) == 0 || checksum != base::digest_of(bytes) || bytes.empty()) {
    throw InvalidArgument{
        name +
        " is damaged: its checksum does not match; build or copy it again, as a binary file"};
  }
  std::vector<backend::CodeObject> objects;
  while (!bytes.empty()) {
    const auto size = base::parse_whole_number(take_line(bytes)).value_or(0);
    objects.push_back(parse_code_object(take(bytes, size)));
  }
  return objects;
}

}  // namespace gpx::code
