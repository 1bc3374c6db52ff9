#include <fmt/format.h>

#include <gpx/error.hpp>
#include <gpx/source.hpp>

#include "src/base/os/files.hpp"
#include "src/base/text.hpp"

namespace gpx {

std::string_view to_string(Language language) {
  return language == Language::hip ? "hip" : "opencl-c";
}

Source Source::from_text(std::string_view text, Language language, std::string name) {
  // A compiler would stop at the first zero, and build what came before without a word.
  if (text.find('\0') != std::string_view::npos) {
    throw InvalidArgument{fmt::format(
        "{} holds zero bytes, so it is not source text; save it as UTF-8", base::quote(name))};
  }
  Source source;
  source.text_ = base::clean_text(text);
  source.name_ = std::move(name);
  source.language_ = language;
  return source;
}

Source Source::from_file(const std::filesystem::path& path, std::optional<Language> language) {
  const auto extension = base::lowercase(path.extension().string());
  const bool is_hip = extension == ".hip" || extension == ".cu" || extension == ".cpp";
  auto source =
      from_text(base::read_file(path),
                language.value_or(is_hip ? Language::hip : Language::opencl_c), path.string());
  source.directory_ = std::filesystem::absolute(path).parent_path();
  return source;
}

}  // namespace gpx
