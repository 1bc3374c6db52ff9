#include "src/harness/measure/arms.hpp"

#include <fmt/core.h>

#include <algorithm>

#include <gpx/error.hpp>

#include "src/base/os/files.hpp"
#include "src/base/selector.hpp"
#include "src/base/text.hpp"

namespace gpx::bench {
namespace {

using base::Selector;

std::vector<std::string> expand_backends(const Request& request, const BackendQuery& query) {
  std::vector<std::string> backends;
  for (const auto& named : request.backends) {
    if (named != "all") {
      backends.push_back(named);
      continue;
    }
    auto found = backend_names();
    std::erase_if(found, [&](const auto& name) { return query(name).devices.empty(); });
    // With no device at all, each backend gives its reason.
    found = found.empty() ? backend_names() : found;
    backends.insert(backends.end(), found.begin(), found.end());
  }
  return backends;
}

std::vector<Selector> named_selectors(const Request& request) {
  std::vector<Selector> selectors;
  for (const auto& text : request.devices) {
    selectors.push_back(base::parse_selector(text));
    const auto is_listed = [&](const auto& name) {
      return name == "all" || name == selectors.back().backend;
    };
    if (!request.backends.empty() && std::ranges::none_of(request.backends, is_listed)) {
      throw InvalidArgument{fmt::format("--device {} is not of --backend {}; leave --backend out",
                                        base::quote(text), base::join(request.backends, ","))};
    }
  }
  if (const auto text = base::environment_variable("GPX_DEVICE"); text && selectors.empty()) {
    selectors.push_back(base::parse_selector(*text));
  }
  return selectors;
}

/// One selector for each device to run on. A backend that has none gets one with no WHICH.
std::vector<Selector> plan_selectors(const Request& request, const BackendQuery& query) {
  auto named = named_selectors(request);
  if (request.backends.empty() && named.empty()) {
    return {base::parse_selector(base::selector_of(base::select_best_device(query)))};
  }
  if (request.backends.empty()) {
    return named;
  }
  std::vector<Selector> selectors;
  for (const auto& backend : expand_backends(request, query)) {
    const auto before = selectors.size();
    std::ranges::copy_if(named, std::back_inserter(selectors),
                         [&](const auto& selector) { return selector.backend == backend; });
    if (selectors.size() == before) {
      selectors.push_back({backend, ""});
    }
  }
  return selectors;
}

bool is_same_hardware(const DeviceInfo& left, const DeviceInfo& right) {
  return (!left.pci_address.empty() && left.pci_address == right.pci_address) ||
         (!left.uuid.empty() && left.uuid == right.uuid);
}

/// Moves a device that was chosen by default to the hardware of `model`, if its backend has that.
void pair_with(const DeviceInfo& model, Arm& place, const BackendQuery& query) {
  for (const auto& device : query(place.backend).devices) {
    if (place.backend != model.backend && is_same_hardware(device, model)) {
      place.device = device;
      return;
    }
  }
}

/// Arms with only their backend and device set.
std::vector<Arm> plan_places(const Request& request, const BackendQuery& query) {
  const auto selectors = plan_selectors(request, query);
  std::vector<Arm> places;
  std::optional<DeviceInfo> model;
  bool model_was_named = false;
  for (const auto& [backend, which] : selectors) {
    try {
      const auto& device = base::select_device(query(backend), which);
      places.push_back({.backend = backend, .device = device});
      if (!model || (!model_was_named && !which.empty())) {
        model = device;
        model_was_named = !which.empty();
      }
    } catch (const NoDevice& error) {
      places.push_back({.backend = backend, .skip_reason = error.what()});
    }
  }
  for (std::size_t index = 0; index < places.size(); ++index) {
    if (model && selectors[index].which.empty()) {
      pair_with(*model, places[index], query);
    }
  }
  return places;
}

/// Of a list that serves several workloads, those that this one has; if none, its default.
std::vector<std::string> plan_variants(const Request& request, const Workload& workload) {
  std::vector<std::string> variants;
  for (const auto& named : request.variants) {
    std::ranges::copy_if(workload.variants, std::back_inserter(variants),
                         [&](const auto& variant) { return named == variant || named == "all"; });
  }
  return variants.empty() ? std::vector{workload.variants.front()} : variants;
}

/// Why `arm` cannot run in its language; empty if it can.
std::string skip_reason_of(const Arm& arm, const std::vector<Language>& written_in) {
  if (!arm.device) {
    return arm.skip_reason;
  }
  if (std::ranges::count(arm.device->languages, arm.language) == 0) {
    return fmt::format("{} does not take --language {}; it takes {}", device_label_of(arm),
                       to_string(arm.language), to_string(arm.device->languages.front()));
  }
  if (!written_in.empty() && std::ranges::count(written_in, arm.language) == 0) {
    return fmt::format("there is no kernel in --language {}", to_string(arm.language));
  }
  return "";
}

std::vector<Language> default_languages(Arm place, const std::vector<Language>& written_in) {
  if (written_in.empty()) {
    return {place.backend == "hip" ? Language::hip : Language::opencl_c};
  }
  auto languages = written_in;
  std::erase_if(languages, [&](Language language) {
    place.language = language;
    return !skip_reason_of(place, written_in).empty();
  });
  return languages.empty() ? std::vector{written_in.front()} : languages;
}

/// OpenCL never takes HIP C++. When both backends and both languages are asked for, the user means
/// the three combinations that exist, and each backend and language is still in some arm.
bool is_impossible_pairing(const Arm& arm, const Request& request, const std::vector<Arm>& places) {
  return arm.backend == "opencl" && arm.language == Language::hip &&
         std::ranges::count(request.languages, Language::opencl_c) != 0 &&
         std::ranges::count(places, "hip", &Arm::backend) != 0;
}

}  // namespace

std::size_t largest_buffer(const Request& request, const BackendQuery& query) {
  std::size_t largest = base::max_file_bytes;
  for (const auto& place : plan_places(request, query)) {
    largest = std::max(largest, place.device ? place.device->max_buffer_size : 0);
  }
  return largest;
}

std::vector<Arm> plan_arms(const Request& request, const Task& task, const BackendQuery& query) {
  const auto& workload = *task.workload;
  const auto variants = plan_variants(request, workload);
  const auto written_in =
      workload.languages ? workload.languages(task.options) : std::vector<Language>{};
  std::vector<Arm> arms;
  const auto places = plan_places(request, query);
  for (const auto& place : places) {
    for (const auto language :
         request.languages.empty() ? default_languages(place, written_in) : request.languages) {
      auto arm = place;
      arm.language = language;
      if (is_impossible_pairing(arm, request, places)) {
        continue;
      }
      arm.skip_reason = skip_reason_of(arm, written_in);
      for (const auto& variant : variants) {
        arm.variant = variant;
        arms.push_back(arm);
      }
      for (const auto& version : task.plan.versions) {
        arm.variant = version;
        if (language == written_in.at(0)) {
          arms.push_back(arm);
        }
      }
    }
  }
  return arms;
}

}  // namespace gpx::bench
