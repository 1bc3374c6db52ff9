#include "src/cli/flags.hpp"

#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include <gpx/error.hpp>
#include <gpx/version.hpp>

#include "src/base/os/files.hpp"
#include "src/base/text.hpp"

namespace gpx::cli {
namespace {

namespace po = boost::program_options;

std::string long_name_of(const Flag& flag) {
  return flag.name.substr(0, flag.name.find(','));
}

po::options_description to_description(const std::string& heading, const std::vector<Flag>& flags) {
  constexpr unsigned line_length = 100;
  po::options_description description{heading, line_length};
  for (const auto& [name, value_name, help, may_repeat] : flags) {
    if (value_name.empty()) {
      description.add_options()(name.c_str(), help.c_str());
    } else {
      description.add_options()(name.c_str(), po::value<std::string>()->value_name(value_name),
                                help.c_str());
    }
  }
  return description;
}

std::vector<po::option> parse_options(const std::vector<std::string>& arguments,
                                      const std::vector<Flag>& flags) {
  const auto description = to_description("", flags);
  try {
    return po::command_line_parser{arguments}
        .options(description)
        .style(po::command_line_style::default_style & ~po::command_line_style::allow_guessing)
        .run()
        .options;
  } catch (const po::unknown_option& error) {
    std::vector<std::string> names(flags.size());
    std::ranges::transform(flags, names.begin(), long_name_of);
    throw InvalidArgument{fmt::format("unknown option {}; the options are --{}",
                                      base::quote(error.get_option_name()),
                                      base::join(names, ", --"))};
  } catch (const po::error& error) {
    throw InvalidArgument{base::one_line(error.what()) + "; see --help"};
  }
}

}  // namespace

std::vector<std::string> ParsedFlags::all(const std::string& name) const {
  return has(name) ? values.at(name) : std::vector<std::string>{};
}

std::optional<std::string> ParsedFlags::value(const std::string& name) const {
  return has(name) ? std::optional{values.at(name).front()} : std::nullopt;
}

std::vector<std::string> ParsedFlags::list(const std::string& name) const {
  return has(name) ? base::split(base::join(values.at(name), ","), ',')
                   : std::vector<std::string>{};
}

ParsedFlags parse_flags(const std::vector<std::string>& arguments, const std::vector<Flag>& flags) {
  ParsedFlags parsed;
  for (const auto& option : parse_options(arguments, flags)) {
    auto value = option.value.empty() ? "" : option.value.front();
    const auto flag = std::ranges::find(flags, option.string_key, long_name_of);
    if (flag == flags.end()) {
      parsed.operands.push_back(std::move(value));
      continue;
    }
    // Boost would take the next option for this one's value.
    if (option.original_tokens.size() > 1 && value.starts_with("--")) {
      throw InvalidArgument{fmt::format("--{} needs a {}, but {} follows it", option.string_key,
                                        flag->value_name, base::quote(value))};
    }
    if (parsed.has(option.string_key) && !flag->may_repeat && !flag->value_name.empty()) {
      throw InvalidArgument{fmt::format("--{} is given twice; give it once", option.string_key)};
    }
    parsed.values[option.string_key].push_back(std::move(value));
  }
  return parsed;
}

void refuse_value(const std::string& option, const std::string& text, const std::string& valid) {
  throw InvalidArgument{
      fmt::format("--{} is {}, but must be {}", option, base::quote(text), valid)};
}

std::string describe_flags(const std::string& heading, const std::vector<Flag>& flags) {
  std::ostringstream text;
  text << to_description(heading, flags);
  return text.str();
}

std::vector<Flag> with_help(std::vector<Flag> flags) {
  flags.insert(flags.end(),
               {{"version", "", "print the version"}, {"help,h", "", "print this help"}});
  return flags;
}

bool answer_help(const ParsedFlags& parsed, const std::string& usage,
                 const std::vector<Flag>& flags) {
  if (parsed.has("help")) {
    base::print(usage + "\n\n" + describe_flags("Options", flags));
  } else if (parsed.has("version")) {
    base::print(fmt::format("gpx {}\n", version()));
  }
  return parsed.has("help") || parsed.has("version");
}

void check_choice(const std::string& noun, const std::string& value,
                  const std::vector<std::string>& choices) {
  if (std::ranges::count(choices, value) == 0) {
    throw InvalidArgument{fmt::format("unknown {} {}; choose from {}", noun, base::quote(value),
                                      base::join(choices))};
  }
}

}  // namespace gpx::cli
