#include "workloads/kernel/plan/clause.hpp"

#include <fmt/format.h>

#include <algorithm>

#include <gpx/error.hpp>

#include "src/base/text.hpp"

namespace gpx::workloads::kernel {
namespace {

Clause parse_clause(const std::string& what, std::string_view subject, std::string_view rest,
                    const std::vector<std::string>& keys) {
  Clause clause{.subject = std::string{subject}};
  const auto words = base::split_words(rest);
  for (auto word = words.begin(); word != words.end(); ++word) {
    const bool has_value = word->find('=') != std::string::npos;
    if (!word->starts_with('-') && has_value) {
      clause.bindings.push_back(*word);
      continue;
    }
    const std::string key{base::before(base::after(*word, "--"), "=")};
    if ((key != "arg" && std::ranges::count(keys, key) == 0) || clause.options.has(key) ||
        (!has_value && word + 1 == words.end())) {
      throw InvalidArgument{
          fmt::format("{} cannot have {}; it takes PARAMETER=VALUE, and one value each for --{}",
                      what, base::quote(*word), base::join(keys, ", --"))};
    }
    const auto value = has_value ? std::string{base::after(*word, "=")} : *++word;
    if (key == "arg") {
      clause.bindings.push_back(value);
    } else {
      clause.options.set(key, value);
    }
  }
  return clause;
}

}  // namespace

Clause parse_step(const std::string& text) {
  const auto step = base::trim(text);
  const auto kernel = base::before(step, " ");
  if (kernel.empty() || kernel.find_first_of("-=") != std::string_view::npos) {
    throw InvalidArgument{
        fmt::format("--step is {}, but must start with a kernel's name", base::quote(text))};
  }
  return parse_clause("--step " + base::quote(text), kernel, base::after(step, " "),
                      {"global", "local", "offset", "flops", "bytes"});
}

Clause parse_versus(const std::string& text) {
  // The file's path may hold spaces.
  const auto file = base::before(text, " --");
  return parse_clause("--versus " + base::quote(text), file, text.substr(file.size()),
                      {"name", "global", "local", "offset", "options"});
}

}  // namespace gpx::workloads::kernel
