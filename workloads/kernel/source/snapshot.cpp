#include "workloads/kernel/source/snapshot.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <algorithm>

#include "src/base/digest.hpp"
#include "src/base/directives.hpp"
#include "src/base/text.hpp"

namespace gpx::workloads::kernel {
namespace {

namespace fs = std::filesystem;

/// Empty for a header that is not the user's, or that is missing.
fs::path find_header(std::string_view name, const std::vector<fs::path>& folders) {
  for (const auto& folder : folders) {
    if (std::error_code missing; fs::is_regular_file(folder / name, missing)) {
      return fs::canonical((folder / name).parent_path()) / fs::path{name}.filename();
    }
  }
  return {};
}

bool chooses_headers_by_macro(const std::string& text) {
  return text.find("__has_include") != std::string::npos ||
         std::ranges::any_of(base::split(text, '\n'),
                             [](const auto& line) { return base::included_name(line) == ""; });
}

}  // namespace

const Source& SourceSnapshot::read(const std::string& name) {
  if (!sources_.contains(name)) {
    add_digest(name, sources_.emplace(name, Source::from_file(name)).first->second.text());
  }
  return sources_.at(name);
}

void SourceSnapshot::add_digest(const std::string& name, std::string_view text) {
  digests_.push_back({name, text.size(), base::digest_of(text)});
}

FrozenSource SourceSnapshot::freeze(const Source& source, const std::vector<fs::path>& folders) {
  std::map<fs::path, fs::path> copy_of;
  std::vector<fs::path> unread;
  const auto with_copies = [&](const std::string& text, const fs::path& beside) {
    return base::with_whole_paths(text, [&](std::string_view name, bool is_quoted) {
      auto places = folders;
      if (is_quoted) {
        // OpenCL runtimes look in the working folder too.
        places.insert(places.begin(), beside);
        places.emplace_back(".");
      }
      const auto header = find_header(name, places);
      if (!header.empty() && !copy_of.contains(header)) {
        const auto& folder = folder_ ? *folder_ : folder_.emplace();
        copy_of[header] =
            folder.path() / fmt::format("{}-{}", copies_++, header.filename().string());
        unread.push_back(header);
      }
      return header.empty() ? header : copy_of.at(header);
    });
  };

  FrozenSource frozen{with_copies(source.text(), source.directory()), source.text()};
  while (!unread.empty()) {
    const auto header = std::move(unread.back());
    unread.pop_back();
    if (!headers_.contains(header)) {
      add_digest(header, headers_[header] = base::clean_text(base::read_file(header)));
    }
    const auto& text = headers_.at(header);
    frozen.with_headers += "\n" + text;
    base::open_file(copy_of.at(header), O_WRONLY | O_CREAT)
        .write(base::line_directive(header.string()) + with_copies(text, header.parent_path()));
  }
  // A header that was reached both ways would defeat `#pragma once`, so it is all or nothing.
  if (chooses_headers_by_macro(frozen.with_headers)) {
    frozen.text = source.text();
    frozen.has_all_headers = false;
  }
  return frozen;
}

}  // namespace gpx::workloads::kernel
