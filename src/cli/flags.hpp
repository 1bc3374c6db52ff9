#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace gpx::cli {

struct Flag {
  std::string name{};        ///< "output"; "define,D" adds a one-letter form.
  std::string value_name{};  ///< "FILE"; empty for a switch.
  std::string help{};
  bool may_repeat = false;
};

struct ParsedFlags {
  /// By long name. A switch that was given has one empty value.
  std::map<std::string, std::vector<std::string>> values;
  std::vector<std::string> operands;

  [[nodiscard]] bool has(const std::string& name) const { return values.contains(name); }
  [[nodiscard]] std::optional<std::string> value(const std::string& name) const;
  [[nodiscard]] std::vector<std::string> all(const std::string& name) const;
  /// The items of every comma-separated list given for `name`.
  [[nodiscard]] std::vector<std::string> list(const std::string& name) const;
};

/// Options are never abbreviated. Throws InvalidArgument, with one line that says what is valid.
ParsedFlags parse_flags(const std::vector<std::string>& arguments, const std::vector<Flag>& flags);

/// Throws InvalidArgument: "--OPTION is 'TEXT', but must be VALID".
[[noreturn]] void refuse_value(const std::string& option, const std::string& text,
                               const std::string& valid);

/// For `--help`.
std::string describe_flags(const std::string& heading, const std::vector<Flag>& flags);

/// Returns `flags` with `--version` and `--help` appended.
std::vector<Flag> with_help(std::vector<Flag> flags);
/// Prints the help or the version if either was asked for, and returns whether one was.
bool answer_help(const ParsedFlags& parsed, const std::string& usage,
                 const std::vector<Flag>& flags);

/// Throws InvalidArgument unless `value`, a `noun`, is one of `choices`.
void check_choice(const std::string& noun, const std::string& value,
                  const std::vector<std::string>& choices);

}  // namespace gpx::cli
