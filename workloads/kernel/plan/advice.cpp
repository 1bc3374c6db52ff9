#include "workloads/kernel/plan/advice.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "src/base/text.hpp"
#include "workloads/kernel/plan/grid.hpp"
#include "workloads/kernel/plan/space.hpp"
#include "workloads/kernel/plan/version.hpp"
#include "workloads/kernel/source/scan.hpp"

namespace gpx::workloads::kernel {
namespace {

/// Every option that may use a swept name.
std::string expressions_in(const bench::Values& options) {
  std::string text;
  for (const auto* name : {"global", "local", "offset", "options", "flops", "bytes"}) {
    text += options.has(name) ? options.text(name) + "\n" : "";
  }
  for (const auto* name : {"arg", "define", "step", "versus", "versus-options", options_file_key}) {
    text += base::join(options.texts(name), "\n") + "\n";
  }
  for (const auto& axis : axes_of(options)) {
    text += base::join(axis.values, "\n") + "\n";
  }
  // Neither starts a comment here.
  return base::replace_all(text, "/", " ");
}

void advise_on_sweeps(const bench::Values& options, const std::string& source,
                      std::vector<std::string>& notes) {
  const auto expressions = expressions_in(options);
  for (const auto& [name, values] : axes_of(options)) {
    if (is_range_name(name)) {
      if (options.has(name)) {
        notes.push_back(fmt::format("--sweep {0} takes the place of --{0}", name));
      }
    } else if (!has_words(source, {name}) && !has_words(expressions, {name})) {
      notes.push_back(fmt::format(
          "--sweep {0} defines a macro, but neither the source nor an expression names {0}", name));
    }
  }
}

/// "65,536" is a valid grid of 65 by 536.
bool may_be_one_number(const std::string& global, const std::string& source) {
  const auto groups = base::split(global, ',');
  const auto is_group = [&](const std::string& group) {
    return base::leading_digits(group) == group &&
           (&group == groups.data() ? group.size() <= 3 : group.size() == 3);
  };
  return groups.size() > 1 && std::ranges::all_of(groups, is_group) &&
         !has_words(source, {"(", "1", ")"}) && !has_words(source, {".", "y"});
}

}  // namespace

std::vector<std::string> advise(const bench::Values& options, const std::string& source) {
  std::vector<std::string> notes;
  advise_on_sweeps(options, source, notes);
  if (options.has("global") && may_be_one_number(options.text("global"), source)) {
    notes.push_back(fmt::format(
        "--global {} has several dimensions, but the source seems to use one; did you mean {}?",
        options.text("global"), base::replace_all(options.text("global"), ",", "")));
  }
  const auto compiler = compiler_options(options, versions_of(options).front());
  for (const auto& folder : compiler.folders) {
    if (std::error_code missing; !folder.empty() && !is_directory(folder, missing)) {
      notes.push_back(fmt::format("-I {} is not a folder", base::quote(folder.string())));
    }
  }
  if (options.has("twin") && !compiler.others.empty()) {
    notes.push_back(fmt::format("the twin gets only defines and folders, so not {}",
                                base::join(compiler.others, " ")));
  }
  return notes;
}

}  // namespace gpx::workloads::kernel
