#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace gpx::bench {

/// The comment on each kind names the function of Values that reads such an option.
enum class OptionKind {
  flag,         ///< `has`
  size,         ///< `number`: from 1 up, with suffixes such as KiB.
  size_list,    ///< `numbers`
  number_list,  ///< `numbers`: from 0 up.
  text,         ///< `text`
  text_list,    ///< `texts`: comma-separated.
  repeated,     ///< `texts`: one for each time that the option is given.
  /// `texts`: as `repeated`. What follows an `@` is the path of an input file, and
  /// `file("OPTION @PATH")` is its snapshot.
  arguments,
  path,         ///< `text`: the path of an input that the job opens itself.
  paths,        ///< `texts`: as `path`, but the option may be repeated.
  input_file,   ///< `file`: readable and not empty; `-` is standard input.
  output_file,  ///< `file`: given to one job alone, and kept only if every result is right.
  /// NAME=FILE for each use. `texts` gives the names, and `file("OPTION NAME")` each file.
  named_input_files,
  named_output_files,
};

/// A workload's own option on the command line.
struct Option {
  std::string name{};  ///< Without the dashes.
  OptionKind kind = OptionKind::flag;
  std::string help{};
  std::string default_value{};         ///< Without one, the option is absent unless it is given.
  std::vector<std::string> choices{};  ///< The valid values. If empty, any value is valid.
  std::string value_in_all{};          ///< A lighter default for the workload `all`.
  std::string value_name{};            ///< For the help, instead of "N" or "LIST".
  char letter = 0;                     ///< For a short form such as `-D`.
  /// The option is required and positional: its value follows the workload's name. The workload
  /// `all` leaves out a workload that has such an option.
  bool is_operand = false;
  /// The most that an input file may hold, checked while a pipe is read. 0 sets no limit for
  /// `input_file`, and for the other kinds twice the largest buffer of the devices.
  std::uint64_t max_bytes = 0;
  /// Its files hold expected outputs, so runs that differ only in them can be compared.
  bool holds_expected_outputs = false;
};

}  // namespace gpx::bench
