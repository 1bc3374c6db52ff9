#include "src/harness/measure/arms.hpp"

#include <fmt/format.h>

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

/// "c1:00.0" of "0000:c1:00.0". AMD's OpenCL tells no more than that.
std::string_view without_domain(std::string_view address) {
  return std::ranges::count(address, ':') == 2 ? base::after(address, ":") : address;
}

bool has_same_identity(const DeviceInfo& left, const DeviceInfo& right) {
  return (without_domain(left.pci_address) != left.pci_address &&
          left.pci_address == right.pci_address) ||
         (!left.uuid.empty() && left.uuid == right.uuid);
}

std::vector<DeviceInfo> possible_twins(const DeviceInfo& device, const BackendInfo& backend) {
  auto twins = backend.devices;
  std::erase_if(twins, [&](const auto& other) { return !may_be_same_card(device, other); });
  return twins;
}

/// An address without its domain is proof only if it fits one device of each backend.
bool is_same_card(const DeviceInfo& left, const DeviceInfo& right, const BackendQuery& query) {
  return has_same_identity(left, right) ||
         (may_be_same_card(left, right) && possible_twins(left, query(right.backend)).size() == 1 &&
          possible_twins(right, query(left.backend)).size() == 1);
}

/// Moves a device that was chosen by default to the card of `model`. Returns false if its backend
/// does not have that card.
bool pair_with(const DeviceInfo& model, Arm& place, const BackendQuery& query) {
  const auto twins = possible_twins(model, query(place.backend));
  if (place.backend == model.backend || twins.empty()) {
    return false;
  }
  // Unless one hides some, AMD's two runtimes list the GPUs in the same order.
  const auto in_order = std::ranges::find(twins, model.index, &DeviceInfo::index);
  place.device = in_order != twins.end() ? *in_order : twins.front();
  return true;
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
  const auto pair_defaults_with = [&](const DeviceInfo& card) {
    bool has_paired = false;
    for (std::size_t index = 0; index < places.size(); ++index) {
      has_paired |= selectors[index].which.empty() && pair_with(card, places[index], query);
    }
    return has_paired;
  };
  if (model && !pair_defaults_with(*model)) {
    // The other backend may be the one that sees fewer cards, as under HIP_VISIBLE_DEVICES.
    const auto other = std::ranges::find_if(
        places, [&](const Arm& place) { return place.device && place.backend != model->backend; });
    if (other != places.end()) {
      pair_defaults_with(DeviceInfo{*other->device});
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

std::string card_text(const Arm& place) {
  const auto& device = *place.device;
  return fmt::format("{} ({}{}{})", device_label_of(place), device.name,
                     device.pci_address.empty() ? "" : " at ", device.pci_address);
}

/// The first arm that runs is the baseline.
void warn_about_cards(std::vector<Arm>& arms, const BackendQuery& query) {
  const auto runs = [](const Arm& arm) { return arm.device && arm.skip_reason.empty(); };
  const auto baseline = std::ranges::find_if(arms, runs);
  for (auto& arm : arms) {
    const auto is_its_twin = [&](const Arm& other) {
      return runs(other) && other.backend == baseline->backend &&
             is_same_card(*arm.device, *other.device, query);
    };
    if (runs(arm) && arm.backend != baseline->backend && std::ranges::none_of(arms, is_its_twin)) {
      arm.card_warning =
          fmt::format("{} and {} {}", card_text(*baseline), card_text(arm), card_warning_end);
    }
  }
}

}  // namespace

bool may_be_same_card(const DeviceInfo& left, const DeviceInfo& right) {
  const auto& one = left.pci_address;
  const auto& other = right.pci_address;
  return has_same_identity(left, right) ||
         (!one.empty() && (without_domain(one) == other || one == without_domain(other)));
}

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
  warn_about_cards(arms, query);
  return arms;
}

}  // namespace gpx::bench
