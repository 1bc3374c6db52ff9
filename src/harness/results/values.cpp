#include <fmt/format.h>

#include <algorithm>

#include <gpx/bench/values.hpp>
#include <gpx/error.hpp>

namespace gpx::bench {
namespace {

template <class T>
const T& find(const std::vector<Values::Entry>& entries, std::string_view name, const char* type) {
  const auto entry = std::ranges::find(entries, name, &Values::Entry::first);
  const auto* value = entry == entries.end() ? nullptr : std::get_if<T>(&entry->second);
  if (value == nullptr) {
    throw InvalidArgument{fmt::format("there is no {} named '{}'", type, name)};
  }
  return *value;
}

}  // namespace

void Values::set(std::string_view name, Value value) {
  if (const auto entry = std::ranges::find(entries_, name, &Entry::first);
      entry != entries_.end()) {
    entry->second = std::move(value);
  } else {
    entries_.emplace_back(name, std::move(value));
  }
}

bool Values::has(std::string_view name) const {
  return std::ranges::count(entries_, name, &Entry::first) != 0;
}

std::uint64_t Values::number(std::string_view name) const {
  return find<std::uint64_t>(entries_, name, "number");
}

const std::vector<std::uint64_t>& Values::numbers(std::string_view name) const {
  return find<std::vector<std::uint64_t>>(entries_, name, "list");
}

const std::string& Values::text(std::string_view name) const {
  return find<std::string>(entries_, name, "text");
}

const std::vector<std::string>& Values::texts(std::string_view name) const {
  static const std::vector<std::string> none;
  return has(name) ? find<std::vector<std::string>>(entries_, name, "list of texts") : none;
}

const File& Values::file(std::string_view name) const {
  return find<File>(entries_, name, "file");
}

}  // namespace gpx::bench
