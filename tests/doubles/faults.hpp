#pragma once

#include <optional>
#include <string_view>

namespace gpx::doubles {

/// The error that this call must fail with. GPX_TEST_FAULT is "CALL:N:CODE": the Nth call of that
/// name since the variable took this value fails. A `*` stands for any call, and a code of 0
/// crashes.
std::optional<int> injected_fault(std::string_view call);

}  // namespace gpx::doubles
