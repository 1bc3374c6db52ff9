#include <fmt/format.h>

#include <algorithm>

#include <gpx/error.hpp>

#include "src/base/text.hpp"
#include "workloads/sha256/hasher.hpp"
#include "workloads/sha256/jobs.hpp"
#include "workloads/workloads.hpp"

namespace gpx::workloads {
namespace {

using bench::OptionKind;
using bench::Values;

constexpr std::uint64_t max_default_input_bytes = std::uint64_t{512} << 20;

std::uint64_t max_messages(const DeviceInfo& device, std::uint64_t size, bool same_input) {
  constexpr auto digest_size = sizeof(sha256::Digest);
  const auto largest_input = device.max_buffer_size - sha256::overread;
  if (size > largest_input) {
    return 0;
  }
  const auto usable_bytes = device.global_memory - sha256::overread;
  const auto by_digests = device.max_buffer_size / digest_size;
  return same_input
             ? std::min(by_digests, (usable_bytes - size) / digest_size)
             : std::min({by_digests, largest_input / size, usable_bytes / (size + digest_size)});
}

Values resident_case(std::uint64_t size, const Values& options,
                     const std::vector<DeviceInfo>& devices) {
  const bool same_input = options.has("same-input");
  const auto count =
      options.has("messages")
          ? options.number("messages")
          : std::clamp<std::uint64_t>(max_default_input_bytes / size, 1, sha256::default_messages);
  if (std::uint64_t total = 0; __builtin_mul_overflow(size, count, &total)) {
    throw InvalidArgument{fmt::format(
        "{} messages of {} bytes overflow; the total must be below 2^64 and fit the device", count,
        size)};
  }
  for (const auto& device : devices) {
    if (const auto most = max_messages(device, size, same_input); count > most) {
      throw InvalidArgument{fmt::format(
          "{} messages of {} are more than {} can hold: at most {} fit, in buffers of up to {}; "
          "--input streams any amount",
          count, base::format_bytes(size), device.name, most,
          base::format_bytes(device.max_buffer_size))};
    }
  }
  Values parameters{{"message_size", size}, {"messages", count}};
  if (same_input) {
    parameters.set("same_input", true);
  }
  return parameters;
}

Values file_case(std::uint64_t size, const Values& options) {
  for (const auto* other : {"messages", "same-input"}) {
    if (options.has(other)) {
      throw InvalidArgument{
          fmt::format("--input takes its messages from the file, so leave out --{}", other)};
    }
  }
  const auto bytes = std::filesystem::file_size(options.file("input").path);
  return {{"message_size", size}, {"messages", ((bytes - 1) / size) + 1}, {"input_bytes", bytes}};
}

std::vector<Values> sha256_cases(const Values& options, const std::vector<DeviceInfo>& devices) {
  const auto& sizes = options.numbers("message-size");
  if (options.has("digests") && sizes.size() > 1) {
    throw InvalidArgument{"--digests holds the digests of one --message-size, so give only one"};
  }
  std::vector<Values> list(sizes.size());
  std::ranges::transform(sizes, list.begin(), [&](std::uint64_t size) {
    return options.has("input") ? file_case(size, options) : resident_case(size, options, devices);
  });
  return list;
}

}  // namespace

bench::Workload sha256_workload() {
  return {
      .name = "sha256",
      .summary = "SHA-256 of many independent messages, checked against OpenSSL",
      .unit = "GB/s",
      .variants = {"tuned", "plain"},
      .options = {{"message-size", OptionKind::size_list, "bytes in a message, from 1 up", "1024"},
                  {"messages", OptionKind::size,
                   "how many (default: 87296, or fewer if those would pass 512MiB)"},
                  {"same-input", OptionKind::flag,
                   "every work-item reads one message, which takes memory out of the figure"},
                  {"input", OptionKind::input_file,
                   "hash this file, or -, in pieces of the message size; the last may be short"},
                  {"digests", OptionKind::output_file, "write one lowercase hex digest a line"}},
      .cases = sha256_cases,
      .prepare = [](const bench::Setup& setup) {
        return setup.options.has("input") ? sha256::prepare_file_job(setup)
                                          : sha256::prepare_resident_job(setup);
      }};
}

}  // namespace gpx::workloads
