#include "src/code/request/includes.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <set>

#include <gpx/error.hpp>

#include "src/base/digest.hpp"
#include "src/base/directives.hpp"
#include "src/base/os/files.hpp"
#include "src/base/os/install_tree.hpp"
#include "src/base/text.hpp"

namespace gpx::code {
namespace {

namespace fs = std::filesystem;

bool names_other_inputs(const std::string& option) {
  constexpr std::array prefixes{"-i",   "--include", "--pre-include", "--sys", "-Xclang",
                                "-Wp,", "@"};
  return std::ranges::any_of(prefixes,
                             [&](const char* prefix) { return option.starts_with(prefix); });
}

bool is_unpredictable(const std::string& text) {
  constexpr std::array words{"__has_include", "__DATE__", "__TIME__", "__TIMESTAMP__"};
  return std::ranges::any_of(
      words, [&](const char* word) { return text.find(word) != std::string::npos; });
}

}  // namespace

std::vector<fs::path> find_include(std::string_view name, const fs::path& beside,
                                   const std::vector<fs::path>& directories) {
  auto places = directories;
  if (!beside.empty()) {
    places.insert(places.begin(), beside);
  }
  // OpenCL runtimes look in the working folder too.
  places.insert(places.end(), {base::plugin_directory() / "include", "."});
  std::vector<fs::path> files;
  for (const auto* variable : {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"}) {
    if (const auto list = base::environment_variable(variable)) {
      // An empty entry is the working folder.
      std::ranges::remove_copy(base::split(*list, ':'), std::back_inserter(places), "");
    }
  }
  for (const auto& place : places) {
    if (std::error_code missing; fs::is_regular_file(place / name, missing)) {
      files.push_back(place / name);
    }
  }
  return files;
}

std::string with_unambiguous_includes(std::string_view text,
                                      const std::vector<fs::path>& directories) {
  return base::with_whole_paths(text, [&](std::string_view name, bool /*is_quoted*/) {
    const auto files = find_include(name, {}, directories);
    std::error_code missing;
    return files.size() > 1 && fs::exists(name, missing) &&
                   !fs::equivalent(name, files.front(), missing)
               ? files.front()
               : fs::path{};
  });
}

std::optional<Sources> without_byte_order_marks(std::string_view text,
                                                const std::vector<fs::path>& directories) {
  Sources sources;
  std::vector<fs::path> unread;
  const auto resolved = [&](std::string_view includer, const fs::path& folder) {
    return base::with_whole_paths(includer, [&](std::string_view name, bool is_quoted) {
      const auto files = find_include(name, is_quoted ? folder : "", directories);
      auto file = files.empty() ? fs::path{} : fs::canonical(files.front());
      if (!file.empty() && sources.headers.try_emplace(file).second) {
        unread.push_back(file);
      }
      return file;
    });
  };
  sources.text = resolved(text, {});
  bool has_mark = false;
  while (!unread.empty()) {
    const auto file = std::move(unread.back());
    unread.pop_back();
    const auto header = base::read_file(file);
    has_mark = has_mark || header.starts_with(base::byte_order_mark);
    sources.headers[file] = resolved(base::clean_text(header), file.parent_path());
  }
  return has_mark ? std::optional{sources} : std::nullopt;
}

namespace {

/// Shows every text to `visit`, and returns a summary of the files.
std::optional<std::string> walk(const backend::BuildRequest& request,
                                const std::function<void(const std::string&)>& visit) {
  if (std::ranges::any_of(request.options, names_other_inputs)) {
    return std::nullopt;
  }
  std::string summary;
  std::set<fs::path> seen;
  std::vector<std::pair<fs::path, std::string>> unread{{{}, request.text}};
  while (!unread.empty()) {
    const auto [folder, text] = std::move(unread.back());
    unread.pop_back();
    visit(text);
    if (is_unpredictable(text)) {
      return std::nullopt;
    }
    for (const auto& line : base::split(base::replace_all(text, "\\\n", ""), '\n')) {
      const auto name = base::included_name(line);
      if (name == "") {
        return std::nullopt;
      }
      for (const auto& file : name ? find_include(*name, folder, request.include_directories)
                                   : std::vector<fs::path>{}) {
        const auto parent = fs::canonical(file.parent_path());
        summary += (parent / file.filename()).string() + '\0';
        if (seen.insert(parent / file.filename()).second) {
          unread.emplace_back(parent, base::clean_text(base::read_file(file)));
          summary += base::digest_of(unread.back().second);
        }
      }
    }
  }
  return summary;
}

}  // namespace

std::optional<std::string> digest_of_includes(const backend::BuildRequest& request) {
  const auto summary = walk(request, [](const std::string& /*text*/) {});
  return summary ? std::optional{base::digest_of(*summary)} : std::nullopt;
}

bool may_use_images(const backend::BuildRequest& request) {
  bool names_one = false;
  const auto summary = walk(request, [&](const std::string& text) {
    for (const auto* type : {"image1d_", "image2d_", "image3d_t", "sampler_t"}) {
      names_one = names_one || text.find(type) != std::string::npos;
    }
  });
  return names_one || !summary;
}

}  // namespace gpx::code
