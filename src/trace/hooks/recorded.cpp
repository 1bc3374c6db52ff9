#include "src/trace/hooks/recorded.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <map>

#include "src/base/digest.hpp"
#include "src/base/os/files.hpp"
#include "src/base/text.hpp"

namespace gpx::trace {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_recorded_launches = 20'000;
constexpr const char* unstable_mark = "unstable";

/// The `Pause` of each launch guards it.
struct Store {
  std::size_t launches = 0;
  std::uintmax_t bytes = 0;
  std::uintmax_t max_bytes = fs::space(settings().check_folder).available / 2;
  /// By signature: no launch before this one is free.
  std::map<std::string, std::size_t> next;
};

std::string signature_of(const Launch& launch) {
  auto text = fmt::format("{} {} / {} / {}", launch.name, fmt::join(launch.global, " "),
                          fmt::join(launch.local, " "), fmt::join(launch.offset, " "));
  for (const auto& [kind, bytes, value, memory] : launch.arguments) {
    text += fmt::format("\n{} {} {}", static_cast<int>(kind), bytes, value);
    if (memory) {
      // One object in two places is another launch than two objects.
      const auto first =
          std::ranges::find_if(launch.arguments, [&, &own = *memory](const auto& other) {
            return other.memory && other.memory->owner() == own.owner();
          });
      text += fmt::format("{} {} {} {}", memory->bytes(), memory->size_text(),
                          memory->format_text(), first - launch.arguments.begin());
    }
  }
  return base::digest_of(text);
}

/// Creates the first of the signature's files in `folder` that no process has created. The result
/// is its name, and the file.
std::pair<std::string, base::Descriptor> claim_next(const fs::path& folder, const Launch& launch) {
  const auto signature = signature_of(launch);
  for (auto& next = lasting<Store>().next[signature];;) {
    auto name = fmt::format("{}-{}", signature, next++);
    const int file = open((folder / name).c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (file >= 0) {
      return {std::move(name), base::Descriptor{file, "the list of a launch's contents"}};
    }
    if (errno != EEXIST) {
      throw std::runtime_error{"cannot write a scratch file: " + base::last_system_error()};
    }
  }
}

/// Contents are stored once, under their digest.
std::string store_contents(const std::string& contents) {
  auto digest = base::digest_of(contents);
  if (const auto path = settings().check_folder / digest; !fs::exists(path)) {
    const auto draft = fmt::format("{}.{}", path.string(), getpid());
    base::open_file(draft, O_WRONLY | O_CREAT | O_TRUNC).write(contents);
    fs::rename(draft, path);
    lasting<Store>().bytes += contents.size();
  }
  return digest;
}

}  // namespace

std::string reason_to_stop_recording() {
  const auto& store = lasting<Store>();
  if (store.launches >= max_recorded_launches) {
    return fmt::format("only the first {} launches are checked", max_recorded_launches);
  }
  return store.bytes > store.max_bytes ? "half of the free space in $TMPDIR is used up" : "";
}

void store_recorded(const Launch& launch, const RecordedLaunch& recorded) {
  std::vector<std::string> digests;
  for (std::size_t index = 0; index < recorded.inputs.size(); ++index) {
    const auto& [input, output] = std::tie(recorded.inputs[index], recorded.outputs[index]);
    digests.push_back(store_contents(input));
    digests.push_back(output == input ? digests.back() : store_contents(output));
  }
  claim_next(settings().check_folder, launch)
      .second.write(recorded.is_unstable ? unstable_mark : base::join(digests, "\n"));
  ++lasting<Store>().launches;
}

std::optional<RecordedLaunch> take_recorded(const Launch& launch) {
  // The first test spares a file for each launch that was never recorded.
  const auto signature = signature_of(launch);
  const auto& folder = settings().check_folder;
  const auto known = lasting<Store>().next.find(signature);
  const auto next = known != lasting<Store>().next.end() ? known->second : 0;
  if (!fs::exists(folder / fmt::format("{}-{}", signature, next))) {
    return std::nullopt;
  }
  const auto list = folder / claim_next(settings().folder, launch).first;
  if (!fs::exists(list)) {
    return std::nullopt;
  }
  const auto text = base::read_file(list);
  RecordedLaunch recorded{.is_unstable = text == unstable_mark};
  const auto digests = base::split(text, '\n');
  for (std::size_t index = 0; index + 1 < digests.size(); index += 2) {
    recorded.inputs.push_back(base::read_file(folder / digests[index], SIZE_MAX / 2));
    recorded.outputs.push_back(base::read_file(folder / digests[index + 1], SIZE_MAX / 2));
  }
  return recorded;
}

}  // namespace gpx::trace
