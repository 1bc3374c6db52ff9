#include "src/base/ptx_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <random>
#include <span>

#include "src/base/text.hpp"

namespace gpx::base {
namespace {

/// The bytes up to the brace that closes the first.
std::size_t length_of_block(std::string_view ptx) {
  int depth = 0;
  for (std::size_t at = 0; at < ptx.size(); ++at) {
    if (ptx[at] == '{') {
      ++depth;
    } else if (ptx[at] == '}' && --depth == 0) {
      return at + 1;
    }
  }
  return ptx.size();
}

/// The driver refuses signatures of kernels that the PTX lacks.
std::string without_signatures(std::string_view ptx) {
  const auto start = std::min(ptx.find("\n.metadata_section"), ptx.size());
  const auto rest = ptx.substr(start);
  return std::string{ptx.substr(0, start)}.append(rest.substr(length_of_block(rest)));
}

std::string with_only(std::span<const std::string> kernels, std::string_view ptx) {
  constexpr std::string_view entry = "\n.entry ";
  std::string kept{before(ptx, entry)};
  while (ptx.find(entry) != std::string_view::npos) {
    ptx = after(ptx, entry);
    const auto kernel = ptx.substr(0, length_of_block(ptx));
    if (std::ranges::count(kernels, before(kernel, "(")) != 0) {
      kept.append(entry).append(kernel);
    }
    ptx.remove_prefix(kernel.size());
    kept += before(ptx, entry);
  }
  return kept;
}

}  // namespace

std::string assembler_report(std::string_view ptx, const std::vector<std::string>& kernels,
                             const std::function<std::string(const std::string& ptx)>& build) {
  // The driver's log has room for only so many.
  constexpr std::size_t kernels_in_log = 8;
  std::string report;
  for (std::size_t first = 0; first < kernels.size(); first += kernels_in_log) {
    const auto some =
        std::span{kernels}.subspan(first, std::min(kernels_in_log, kernels.size() - first));
    // The driver makes no report of PTX that it has in its cache. A comment makes it new.
    report += build(fmt::format("{}\n// {}\n",
                                with_only(some, without_signatures(ptx.substr(0, ptx.find('\0')))),
                                std::random_device{}()));
    report += '\n';
  }
  return report;
}

}  // namespace gpx::base
