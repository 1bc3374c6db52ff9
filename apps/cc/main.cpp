#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include <gpx/gpx.hpp>

#include "apps/cc/code.hpp"
#include "apps/cc/report.hpp"
#include "apps/cc/targets.hpp"
#include "src/base/os/files.hpp"
#include "src/base/os/process.hpp"
#include "src/base/os/replace_file.hpp"
#include "src/base/text.hpp"
#include "src/cli/flags.hpp"
#include "src/cli/json.hpp"
#include "src/code/object/bundle_file.hpp"
#include "src/code/object/code_object.hpp"
#include "src/code/request/build_request.hpp"

namespace gpx::cc {
namespace {

using cli::Json;
using cli::Outcome;
using cli::ParsedFlags;
using Words = std::vector<std::string>;

/// Starts a child process's command line. A target follows, and then the user's arguments.
constexpr const char* child_argument = "--gpx-target";

constexpr const char* usage =
    "Usage: gpx-cc FILE --target LIST [OPTION...]\n\n"
    "Compiles a .cl or .hip file, and prints what each kernel needs on each target.\n"
    "Exit status: 0 all built, 2 bad input or a build error, 3 a runtime failed, 77 no such "
    "device or language, or no assembly.";

std::vector<cli::Flag> all_flags() {
  return cli::with_help(
      {{"target", "LIST",
        "gfx90a, sm_90 and the like, for HIP, with no GPU needed; opencl[:WHICH] or hip[:WHICH] "
        "for installed devices; opencl-offline[:gfx90a] for AMD's offline devices",
        true},
       {"define,D", "NAME[=VALUE]", "define a macro", true},
       {"include-dir,I", "FOLDER", "look for included files there", true},
       {"options", "TEXT", "more options for the compiler", true},
       {"options-file", "FILE", "a file of such options"},
       {"output,o", "FILE", "write a bundle, if every target builds"},
       {"asm", "FOLDER", "write each kernel's assembly and each target's binary there"},
       {"format", "FORMAT", "table or json (default: table)"}});
}

BuildOptions options_of(const ParsedFlags& flags) {
  const auto folders = flags.all("include-dir");
  return {.defines = flags.all("define"),
          .include_directories = {folders.begin(), folders.end()},
          .options = base::join(flags.all("options"), " "),
          .options_file = flags.value("options-file").value_or(""),
          .use_cache = false};
}

void answer_parent(const std::string& target, const ParsedFlags& flags) {
  const auto output = base::init_child_process();
  Json answer;
  try {
    if (is_group(target)) {
      answer["members"] = members_of(target);
    } else {
      auto object = build_for(target, Source::from_file(flags.operands.at(0)), options_of(flags));
      object.compiler_files.clear();
      answer["object"] = code::serialize(object);
    }
  } catch (const std::exception& error) {
    answer = {{"outcome", cli::outcome_of(error)}, {"reason", error.what()}};
  }
  std::string bytes;
  Json::to_cbor(answer, bytes);
  output.write(bytes);
}

/// Each target has a process of its own, so that a crash costs one, and two LLVMs never meet.
std::vector<TargetResult> build_all(Words targets, const Words& arguments) {
  std::vector<TargetResult> results;
  while (!targets.empty()) {
    const auto target = targets.front();
    targets.erase(targets.begin());
    if (std::ranges::count(results, target, &TargetResult::target) != 0) {
      continue;
    }
    Words command{child_argument, target};
    command.insert(command.end(), arguments.begin(), arguments.end());
    const auto [status, output, errors] = base::run_self(command);
    const auto answer = Json::from_cbor(output, /*strict=*/true, /*allow_exceptions=*/false);
    if (!answer.is_object()) {
      results.push_back(
          {target, Outcome::runtime_failure, "the build " + status.describe() + "\n" + errors});
    } else if (answer.contains("members")) {
      const Words members = answer.at("members");
      targets.insert(targets.begin(), members.begin(), members.end());
    } else if (answer.contains("object")) {
      const auto object = code::parse_code_object(answer.at("object").get<std::string>());
      results.push_back({.target = target, .object = object, .kernels = inspect_kernels(object)});
    } else {
      results.push_back({target, answer.at("outcome"), answer.at("reason")});
    }
  }
  return results;
}

/// AMD lists offline devices that it cannot build for. Skipping one is no failure, unless the user
/// named it or no other built.
bool is_needless(const TargetResult& result, const std::vector<TargetResult>& all,
                 const Words& named) {
  return result.outcome == Outcome::nothing_ran && is_offline(result.target) &&
         std::ranges::count(named, result.target) == 0 &&
         std::ranges::any_of(all, [](const TargetResult& other) {
           return other.outcome == Outcome::ok && is_offline(other.target);
         });
}

/// Finds what is wrong for every target alike, so that it is said once.
void check_input(const ParsedFlags& flags) {
  if (flags.operands.size() != 1 || !flags.has("target")) {
    throw InvalidArgument{
        "name one file and --target, as in: gpx-cc kernel.cl --target gfx90a; see --help"};
  }
  const auto& file = flags.operands.front();
  std::ranges::for_each(flags.list("target"), check_target);
  cli::check_choice("format", flags.value("format").value_or("table"), {"table", "json"});
  std::ignore = code::make_build_request(Source::from_file(file), options_of(flags));
  std::error_code missing;
  const auto output = flags.value("output");
  for (const auto& input : {file, flags.value("options-file").value_or(file)}) {
    if (!std::filesystem::is_regular_file(input, missing)) {
      throw InvalidArgument{
          fmt::format("{} must be a regular file, since each target reads it", base::quote(input))};
    }
    if (output && std::filesystem::equivalent(*output, input, missing)) {
      throw InvalidArgument{fmt::format("--output would overwrite {}", base::quote(input))};
    }
  }
  if (output == "-") {
    cli::refuse_value("output", *output, "the name of a file");
  }
  if (output) {
    base::check_replaceable(*output);
  }
}

int run(const Words& arguments) {
  if (arguments.size() > 2 && arguments.front() == child_argument) {
    answer_parent(arguments[1],
                  cli::parse_flags({arguments.begin() + 2, arguments.end()}, all_flags()));
    return 0;
  }
  const auto flags = cli::parse_flags(arguments, all_flags());
  if (cli::answer_help(flags, usage, all_flags())) {
    return 0;
  }
  check_input(flags);
  std::optional<inspect::AssemblyFolder> assembly;
  if (const auto folder = flags.value("asm")) {
    assembly.emplace(*folder);
  }
  const auto results = build_all(flags.list("target"), arguments);

  auto outcome = Outcome::ok;
  std::vector<backend::CodeObject> objects;
  for (const auto& result : results) {
    if (!is_needless(result, results, flags.list("target"))) {
      outcome = std::max(outcome, result.outcome);
      objects.push_back(result.object);
    }
    if (const auto note = result.reason + result.object.description.log; !note.empty()) {
      cli::print_note(result.target + ": " + note);
    }
  }
  // A standard output that fails must not cost the bundle.
  bool is_printed = true;
  try {
    base::print(flags.value("format") == "json" ? to_json(flags.operands.front(), results)
                                                : to_table(results));
  } catch (const InvalidArgument& error) {
    cli::print_note(error.what());
    is_printed = false;
  }
  if (const auto output = flags.value("output"); output && outcome == Outcome::ok) {
    base::replace_file(*output, code::to_bundle_file(objects));
  } else if (output) {
    cli::print_note(base::quote(*output) + " is not written, since not every target built");
  }
  for (const auto& result : results) {
    if (assembly && result.outcome == Outcome::ok && !write_code(result, *assembly)) {
      outcome = std::max(outcome, Outcome::nothing_ran);
    }
  }
  return cli::exit_status_of(is_printed ? outcome : Outcome::bad_input);
}

}  // namespace
}  // namespace gpx::cc

int main(int argc, char** argv) {
  return gpx::cli::run_main([&] { return gpx::cc::run({argv + 1, argv + argc}); });
}
