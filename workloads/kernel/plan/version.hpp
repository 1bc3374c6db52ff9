#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <gpx/bench/values.hpp>
#include <gpx/source.hpp>

#include "workloads/kernel/expression.hpp"
#include "workloads/kernel/plan/clause.hpp"

namespace gpx::workloads::kernel {

/// One way to build and launch the user's work: the file as it was given, a `--versus` or a
/// `--versus-options`.
struct Version {
  std::string variant{};  ///< Its name as an arm.
  /// The file, and the options that replace those of the command line.
  Clause clause{};
};

inline constexpr const char* base_variant = "default";

/// The base version stands first.
std::vector<Version> versions_of(const bench::Values& options);

/// A swept macro stands in a case under this, and its name.
inline constexpr std::string_view define_key = "-D";
/// The words of the options file stand in the planned options under this.
inline constexpr const char* options_file_key = "options-file words";

/// Every way to give the compiler an option, in one form.
struct CompilerOptions {
  std::vector<std::string> defines{};  ///< "NAME" or "NAME=VALUE", once for each name.
  std::vector<std::filesystem::path> folders{};
  std::vector<std::string> others{};

  /// Without the folders, which differ from one machine to the next.
  [[nodiscard]] std::string text() const;
  [[nodiscard]] BuildOptions for_build() const;
  [[nodiscard]] Names names() const;
};

/// Of two defines of one name, the later counts: the options file's, `-D`, `--options`, the
/// sweep's.
CompilerOptions compiler_options(const bench::Values& options, const Version& version,
                                 const bench::Values& parameters = {});

}  // namespace gpx::workloads::kernel
