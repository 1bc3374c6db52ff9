#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <gpx/kernel.hpp>

/// What can be read from a kernel's text without compiling it.
namespace gpx::workloads::kernel {

/// Code from HIP C++ keeps no parameter names, so this reads them from the kernel's declaration in
/// `source`. If macros hide that, the parameters stay nameless.
KernelInfo with_parameter_names(KernelInfo kernel, std::string_view source);

/// Whether the kernel is sure never to read the buffer or image: its body names it only as the
/// target of plain stores, and no macro names it. False whenever the text leaves a doubt.
bool only_writes(std::string_view source, const std::string& kernel, const std::string& parameter);

/// Whether `words` stand in a row anywhere outside comments.
bool has_words(std::string_view source, const std::vector<std::string_view>& words);

}  // namespace gpx::workloads::kernel
