#pragma once

#include <optional>
#include <string>

#include "src/cli/table.hpp"
#include "src/harness/results/result.hpp"

namespace gpx::bench {

/// The format that was named, else the one for the file's extension, else "table".
std::string choose_format(const std::optional<std::string>& named,
                          const std::optional<std::string>& file);

std::string render(const Report& report, const std::string& format);

/// As "table" or "markdown".
std::string render(const std::vector<cli::Table>& tables, const std::vector<std::string>& notes,
                   const std::string& format);

}  // namespace gpx::bench
