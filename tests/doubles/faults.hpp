#pragma once

#include <optional>
#include <string_view>

namespace gpx::doubles {

/// The error that this call must fail with. GPX_TEST_FAULT is "CALL:N:CODE": the Nth call of that
/// name since the variable took this value fails. A `*` stands for any call, and a code of 0
/// crashes.
std::optional<int> injected_fault(std::string_view call);

bool is_acquisition(std::string_view call);
bool is_release(std::string_view call);

/// Counts the references that the caller holds, going by the call's name, for
/// `gpx_double_live_objects`. A release counts even if it fails, since the caller can do no more.
void count_references(std::string_view call, bool has_succeeded);

}  // namespace gpx::doubles
