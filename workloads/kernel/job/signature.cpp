#include "workloads/kernel/job/signature.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include <gpx/error.hpp>

#include "src/base/text.hpp"
#include "src/hal/type_names.hpp"

namespace gpx::workloads::kernel {

std::string Signature::name_of(std::size_t index) const {
  const auto& name = parameters().at(index).name;
  return name.empty() ? std::to_string(index) : name;
}

std::size_t Signature::index_of(const std::string& name) const {
  for (std::size_t index = 0; index < parameters().size(); ++index) {
    if (name == name_of(index) || name == std::to_string(index)) {
      return index;
    }
  }
  refuse("there is no parameter " + base::quote(name));
}

std::vector<std::string> Signature::assign(const std::vector<std::string>& items) const {
  std::vector<std::optional<std::string>> slots(parameters().size());
  std::vector<std::string> unnamed;
  for (const auto& item : items) {
    // A file's name may hold an equals sign.
    if (item.find('=') < item.find('@')) {
      slots[index_of(std::string{base::before(item, "=")})] = base::after(item, "=");
    } else {
      unnamed.push_back(item);
    }
  }
  std::vector<std::string> values;
  auto next = unnamed.begin();
  for (const auto& slot : slots) {
    if (!slot && next == unnamed.end()) {
      refuse(fmt::format("--arg {}=VALUE is missing", name_of(values.size())));
    }
    values.push_back(slot ? *slot : *next++);
  }
  if (next != unnamed.end()) {
    refuse(fmt::format("--arg {} is one too many", base::quote(*next)));
  }
  return values;
}

void Signature::refuse(const std::string& cause) const {
  throw InvalidArgument{fmt::format("{}; the kernel is {}", cause, backend::signature_of(kernel_))};
}

}  // namespace gpx::workloads::kernel
