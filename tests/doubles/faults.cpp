#include "tests/doubles/faults.hpp"

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstdlib>
#include <mutex>
#include <string>
#include <tuple>

#include <gpx/export.hpp>

namespace gpx::doubles {
namespace {

std::atomic<long> live_objects = 0;

bool names(std::string_view call, std::initializer_list<std::string_view> verbs) {
  return std::ranges::any_of(verbs,
                             [&](auto verb) { return call.find(verb) != std::string_view::npos; });
}

}  // namespace

bool is_release(std::string_view call) {
  return names(call, {"Release", "Free", "Destroy", "Unload"});
}

bool is_acquisition(std::string_view call) {
  return names(
      call, {"Create", "Retain", "Malloc", "LoadData", "EndCapture", "Instantiate", "LinkProgram"});
}

void count_references(std::string_view call, bool has_succeeded) {
  if (is_release(call)) {
    --live_objects;
  } else if (has_succeeded && is_acquisition(call)) {
    ++live_objects;
  }
}

std::optional<int> injected_fault(std::string_view call) {
  static std::mutex mutex;
  static auto& plan = *new std::string;
  static int calls = 0;
  const std::scoped_lock lock{mutex};
  const char* setting = std::getenv("GPX_TEST_FAULT");
  if (const std::string_view now = setting != nullptr ? setting : ""; now != plan) {
    plan = now;
    calls = 0;
  }
  if (plan.empty()) {
    return std::nullopt;
  }
  const auto name = plan.substr(0, plan.find(':'));
  if ((name != call && name != "*") || ++calls != std::stoi(plan.substr(name.size() + 1))) {
    return std::nullopt;
  }
  const auto code = std::stoi(plan.substr(plan.rfind(':') + 1));
  if (code == 0) {
    std::ignore = std::raise(SIGKILL);
  }
  return code;
}

}  // namespace gpx::doubles

extern "C" GPX_API long gpx_double_live_objects() {
  return gpx::doubles::live_objects;
}
