#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "src/hal/program.hpp"

namespace gpx::compiler {

/// What the `-cl-*` options allow the built-in functions.
struct MathsOptions {
  bool is_unsafe = false;
  bool is_finite = false;
  bool denormals_are_zero = false;
  bool has_exact_divide_and_sqrt = false;
};

MathsOptions read_maths_options(const std::vector<std::string>& options, std::string_view target);

/// What gpx-clc is asked for.
struct Job {
  enum class Product {
    signatures,  ///< Only the kernels' descriptions.
    text,        ///< LLVM IR as text, after gpx's own passes and before any of LLVM's.
    code         ///< Bitcode for comgr, or PTX.
  };

  Product product = Product::code;
  std::string target{};
  /// The bitcode of the user's program, in one module or several.
  std::vector<std::string> modules{};
  /// The paths of bitcode libraries. The first that defines a function supplies it.
  std::vector<std::string> libraries{};
  /// The program's compiler options.
  std::vector<std::string> options{};
  backend::Specialization specialization{};
};

std::string serialize(const Job& job);
Job parse_job(std::string_view bytes);

int wave_size_for(std::string_view target, const std::vector<std::string>& options);

/// The newest architecture, up to `target`, that LLVM 15 knows: 50, 70 or 80. PTX runs on every
/// later GPU. Throws InvalidArgument for a target before sm_50.
int ptx_architecture_for(std::string_view target);

}  // namespace gpx::compiler
