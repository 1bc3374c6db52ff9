#include "workloads/kernel/job/job.hpp"
#include "workloads/kernel/plan/plan.hpp"
#include "workloads/workloads.hpp"

namespace gpx::workloads {
namespace {

using bench::OptionKind;

bench::Option kernel_option(const char* name, OptionKind kind, const char* value_name,
                            const char* help, char letter = 0) {
  return {.name = name, .kind = kind, .help = help, .value_name = value_name, .letter = letter};
}

std::vector<bench::Option> kernel_options() {
  using enum OptionKind;
  return {
      {.name = "file", .kind = path, .help = "a .cl or .hip source file", .is_operand = true},
      {"name", text, "the kernel (default: the file's only one)"},
      kernel_option("global", text, "X[,Y[,Z]]",
                    "work-items; each may be an expression, such as N/TILE"),
      kernel_option("local", text, "X[,Y[,Z]]", "the work-group size (default: gpx's choice)"),
      kernel_option("offset", text, "X[,Y[,Z]]", "added to the global ids"),
      kernel_option(
          "arg", arguments, "[NAME=]VALUE",
          "2.5 or 1,2,3,4; random:N[:LOW:HIGH], zeros:N, iota:N, @FILE or null; local:BYTES; "
          "image:FORMAT:W[xH[xD]][:random|iota|@FILE]; sampler[:linear,clamp,normalized]; "
          "a struct's fields first, as in {float x; int n}:1,2"),
      kernel_option(
          "step", repeated, "TEXT",
          "a kernel of a sequence over the named arguments: 'KERNEL [PARAMETER=ARGUMENT|VALUE] "
          "[--global G] [--local L]'"),
      kernel_option("define", repeated, "NAME[=VALUE]", "a macro", 'D'),
      kernel_option("include-dir", paths, "FOLDER", "a folder for #include", 'I'),
      {"options", text, "more compiler options"},
      {"options-file", path, "a file of such options"},
      {"twin", path, "a HIP C++ port with the same parameters, as one more arm"},
      kernel_option("versus", paths, "FILE",
                    "another version, as one more arm: 'FILE [--name K] [--global G] [--local L]'"),
      {"versus-options", repeated, "compiler options in place of --options, as one more arm"},
      kernel_option("sweep", repeated, "WHAT=LIST", "MACRO=1,2 or local=8x8,16x16 or global=1K,1M"),
      kernel_option("where", repeated, "EXPR", "keep only the cases for which this is not 0"),
      kernel_option("budget", text, "N|TIME",
                    "screen a random sample of a sweep: so many cases, or for a time such as 90s"),
      {"finalists", size, "screen a sweep, and measure each arm's N fastest in full (default: 5)"},
      {.name = "expect",
       .kind = named_input_files,
       .help = "what an argument must hold after one launch",
       .holds_expected_outputs = true},
      kernel_option("tolerance", repeated, "[NAME=]T",
                    "relative, for floats; inf compares nothing (default: 1e-5)"),
      kernel_option("ignore", text_list, "LIST",
                    "arguments that are not compared, such as scratch space"),
      {"save", named_output_files,
       "write an argument after one launch, as .npy, .png or raw bytes"},
      kernel_option("flops", text, "EXPR",
                    "the floating-point operations of a launch, for GFLOP/s"),
      kernel_option("bytes", text, "EXPR", "the bytes that a launch moves, for GB/s"),
      {.name = "timed-inputs",
       .kind = text,
       .help = "whether a timed launch gets the given inputs, or what the last one left",
       .default_value = "fresh",
       .choices = {"fresh", "reused"}}};
}

std::vector<Language> kernel_languages(const bench::Values& planned) {
  return planned.has("twin") ? std::vector{Language::opencl_c, Language::hip}
                             : std::vector{kernel::language_of(planned)};
}

}  // namespace

bench::Workload kernel_workload() {
  return {.name = "kernel",
          .summary = "The time of a launch of your own kernel, with no host code",
          .unit = "us",
          .better = bench::Better::lower,
          .options = kernel_options(),
          .prepare = kernel::prepare_job,
          .languages = kernel_languages,
          .is_sweep = true,
          .plan = kernel::plan_kernel_run};
}

}  // namespace gpx::workloads
