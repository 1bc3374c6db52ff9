#include "src/cli/json.hpp"

#include <fmt/format.h>

#include <vector>

#include <gpx/error.hpp>

#include "src/base/text.hpp"

namespace gpx::cli {
namespace {

constexpr std::size_t max_levels = 32;
constexpr std::size_t max_members = 1000;

void check_limits(std::string_view text, const std::string& name) {
  std::vector<std::size_t> members{0};
  bool is_quoted = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (is_quoted || c == '"') {
      at += c == '\\' ? 1 : 0;
      is_quoted = is_quoted != (c == '"');
    } else if (c == '{' || c == '[') {
      members.push_back(0);
    } else if ((c == '}' || c == ']') && members.size() > 1) {
      members.pop_back();
    } else if (c == ':' && members.size() > 1) {
      ++members.back();
    }
    if (members.size() > max_levels + 1 || members.back() > max_members) {
      throw InvalidArgument{
          fmt::format("{} is past the limit of {} levels, or of {} members in an object", name,
                      max_levels, max_members)};
    }
  }
}

}  // namespace

Json parse_json(std::string_view text, const std::string& name) {
  check_limits(text, name);
  try {
    return Json::parse(text);
  } catch (const Json::exception& error) {
    throw InvalidArgument{fmt::format("{} is cut short or not JSON: {}", name,
                                      base::before(cause_of(error), "; last read"))};
  }
}

std::string cause_of(const std::exception& error) {
  const std::string_view message = error.what();
  return base::one_line(message.starts_with("[json.") ? base::after(message, "] ") : message);
}

}  // namespace gpx::cli
