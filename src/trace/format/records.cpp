#include "src/trace/format/records.hpp"

#include <fcntl.h>

#include <cstring>
#include <map>
#include <set>
#include <span>
#include <string>

#include "src/base/os/files.hpp"
#include "src/base/text.hpp"

namespace gpx::trace {
namespace {

void read_trace(const std::filesystem::path& path, const std::function<void(const Entry&)>& visit) {
  const auto file = base::open_file(path, O_RDONLY);
  const auto process =
      base::parse_whole_number(base::leading_digits(path.filename().string())).value_or(0);
  if (file.size() < chunk_bytes) {
    visit({{.kind = Kind::lost}, process, "", ""});
  }
  std::map<std::uint32_t, std::string> names;
  std::string chunk(chunk_bytes, '\0');
  for (std::size_t offset = 0; offset + chunk_bytes <= file.size(); offset += chunk_bytes) {
    file.read_at(offset, std::as_writable_bytes(std::span{chunk}));
    Record record;
    for (std::string_view rest = chunk; !rest.empty(); rest.remove_prefix(record.stored_bytes())) {
      std::memcpy(&record, rest.data(), sizeof(record));
      // A program that writes astray could have put any length here.
      if (record.kind == Kind::end || record.stored_bytes() > rest.size()) {
        break;
      }
      const auto text = rest.substr(sizeof(record), record.text_bytes);
      if (record.kind == Kind::name) {
        names[record.subject] = text;
      } else {
        visit({record, process, names[record.subject], text});
      }
    }
  }
}

}  // namespace

std::size_t read_traces(const std::filesystem::path& folder,
                        const std::function<void(const Entry&)>& visit) {
  std::set<std::filesystem::path> files{std::filesystem::directory_iterator{folder}, {}};
  std::erase_if(files, [](const auto& file) { return file.extension() != trace_extension; });
  for (const auto& file : files) {
    read_trace(file, visit);
  }
  return files.size();
}

}  // namespace gpx::trace
