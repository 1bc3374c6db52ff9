#include "src/inspect/disassembly.hpp"

#include <algorithm>

#include <gpx/error.hpp>

#include "src/base/os/install_tree.hpp"
#include "src/base/os/process.hpp"
#include "src/base/text.hpp"

namespace gpx::inspect {
namespace {

bool opens_ptx_function(std::string_view line) {
  return line.starts_with('.') && (line.find(".entry ") != std::string_view::npos ||
                                   line.find(".func ") != std::string_view::npos);
}

/// The name in ".visible .entry NAME(" or ".func (.param .b32 result) NAME(".
std::string ptx_function_name(std::string_view function) {
  const auto head = base::before(function, "\n");
  auto rest = base::trim(
      base::after(head, head.find(".entry ") != std::string_view::npos ? ".entry " : ".func "));
  if (rest.starts_with('(')) {
    rest = base::after(rest, ")");
  }
  return std::string{base::trim(base::before(rest, "("))};
}

/// The function that the first call in `text` names: "; calls NAME" from gpx-comgr, or PTX's
/// "call.uni (result), NAME, (arguments);" over several lines.
std::string_view callee_in(std::string_view text) {
  constexpr std::string_view separators = " \t\n,;";
  text.remove_prefix(std::min(text.find_first_of(separators), text.size()));
  if (base::trim(text).starts_with('(')) {
    text = base::after(text, ")");
  }
  text.remove_prefix(std::min(text.find_first_not_of(separators), text.size()));
  return text.substr(0, text.find_first_of(separators));
}

}  // namespace

Disassembly Disassembly::of_amd_code(const std::string& code_object,
                                     const std::string& architecture) {
  const auto helper = base::plugin_directory() / "gpx-comgr";
  if (!std::filesystem::exists(helper)) {
    throw Unsupported{"gpx was built without ROCm's comgr, which disassembles AMD's code"};
  }
  const auto [status, output, errors] =
      base::run_process({.command = {helper, "assembly", architecture}}, code_object);
  if (status.signal != 0 || status.code != 0) {
    throw Unsupported{"gpx-comgr " + status.describe() + ": " + base::one_line(errors)};
  }
  Disassembly disassembly;
  for (std::string_view rest = output; !rest.empty(); rest = base::after(rest, "\n\n")) {
    const auto function = base::before(rest, "\n\n");
    disassembly.functions_.emplace(base::before(function, ":"), std::string{function} + "\n");
  }
  return disassembly;
}

Disassembly Disassembly::of_ptx(std::string_view ptx) {
  Disassembly disassembly;
  std::string function;
  for (auto rest = ptx; !rest.empty(); rest = base::after(rest, "\n")) {
    const auto line = base::before(rest, "\n");
    if (opens_ptx_function(line)) {
      // What came before was only a declaration, if it is still open.
      function.clear();
    } else if (function.empty()) {
      continue;
    }
    function.append(line).append("\n");
    if (line == "}") {
      disassembly.functions_.emplace(ptx_function_name(function), function);
      function.clear();
    }
  }
  return disassembly;
}

std::vector<std::string> Disassembly::reached_from(const std::string& kernel) const {
  std::vector<std::string> symbols;
  const auto reach = [&](std::string_view symbol) {
    if (functions_.contains(symbol) && std::ranges::count(symbols, symbol) == 0) {
      symbols.emplace_back(symbol);
    }
  };
  reach(kernel);
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows meanwhile.
  for (std::size_t done = 0; done != symbols.size(); ++done) {
    const std::string_view text = text_of(symbols[done]);
    for (auto at = text.find("call"); at != std::string_view::npos;
         at = text.find("call", at + 1)) {
      reach(callee_in(text.substr(at)));
    }
  }
  return symbols;
}

}  // namespace gpx::inspect
