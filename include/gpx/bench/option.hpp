#pragma once

#include <string>
#include <vector>

namespace gpx::bench {

/// Each kind names the function of Values that gives the option.
enum class OptionKind {
  flag,         ///< `has`
  size,         ///< `number`: from 1 up, with suffixes such as KiB.
  size_list,    ///< `numbers`
  number_list,  ///< `numbers`: from 0 up.
  text,         ///< `text`
  text_list,    ///< `texts`: comma-separated.
  repeated,     ///< `texts`: one for each use.
  arguments,    ///< `texts`: the same, and what follows an `@` in one is the path of an input.
  path,         ///< `text`: an input that the job opens by name.
  paths,        ///< `texts`: one for each use.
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
  std::vector<std::string> choices{};  ///< If any, all that a text may be.
  std::string value_in_all{};          ///< A lighter default for the workload `all`.
  std::string value_name{};            ///< For the help, instead of "N" or "LIST".
  char letter = 0;                     ///< For a short form such as `-D`.
  /// It must be given, as the word after the workload's name. `all` leaves such a workload out.
  bool is_operand = false;
};

}  // namespace gpx::bench
