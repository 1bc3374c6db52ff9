#include <fmt/format.h>

#include <algorithm>

#include <gpx/error.hpp>

#include "src/base/os/files.hpp"
#include "workloads/sha256crypt/batch.hpp"
#include "workloads/sha256crypt/job.hpp"
#include "workloads/workloads.hpp"

namespace gpx::workloads {
namespace {

using namespace sha256crypt;
using bench::OptionKind;
using bench::Values;

Setting setting_of(const Values& options) {
  return {options.text("salt"), options.number("rounds")};
}

Values make_case(Values parameters, std::size_t longest, const Values& options,
                 const std::vector<DeviceInfo>& devices) {
  const auto count = parameters.number("passwords");
  for (const auto& device : devices) {
    if (const auto most = max_passwords(device, longest); count > most) {
      throw InvalidArgument{fmt::format("{} passwords are more than {} can hold: at most {} fit",
                                        count, device.name, most)};
    }
  }
  const auto setting = setting_of(options);
  parameters.set("salt_length", setting.salt.size());
  parameters.set("rounds", std::uint64_t{setting.rounds});
  return parameters;
}

Values file_case(const Values& options, const std::vector<DeviceInfo>& devices) {
  if (options.has("passwords") || options.has("length")) {
    throw InvalidArgument{
        "--input takes its passwords from the file, so leave out --passwords and --length"};
  }
  const auto passwords = read_passwords(options.file("input"));
  const auto longest = std::ranges::max(passwords, {}, &std::string::size).size();
  return make_case({{"passwords", passwords.size()}, {"longest", longest}}, longest, options,
                   devices);
}

std::vector<Values> crypt_cases(const Values& options, const std::vector<DeviceInfo>& devices) {
  if (options.has("input")) {
    return {file_case(options, devices)};
  }
  const auto lengths =
      options.has("length") ? options.numbers("length") : std::vector<std::uint64_t>{7};
  if (options.has("hashes") && lengths.size() > 1) {
    throw InvalidArgument{"--hashes holds the hashes of one --length, so give only one"};
  }
  // The smallest device decides, so that a CPU beside a GPU ends in time.
  const auto smallest = std::ranges::min_element(devices, {}, passwords_to_fill);
  const auto fitting = smallest != devices.end() ? passwords_to_fill(*smallest) : 1;
  std::vector<Values> list;
  for (const auto length : lengths) {
    if (length > max_password_length) {
      throw InvalidArgument{
          fmt::format("--length is {}, but must be from 0 to {}", length, max_password_length)};
    }
    list.push_back(
        make_case({{"passwords", options.has("passwords") ? options.number("passwords") : fitting},
                   {"length", length}},
                  length, options, devices));
  }
  return list;
}

}  // namespace

bench::Workload sha256crypt_workload() {
  return {
      .name = "sha256crypt",
      .summary = "The Unix $5$ password hash over a batch, checked against libxcrypt",
      .unit = "H/s",
      .variants = {"tuned", "plain"},
      .options =
          {{"passwords", OptionKind::size, "how many (default: enough to fill the device)"},
           {"length", OptionKind::number_list, "bytes in a password, from 0 to 256 (default: 7)"},
           {"salt", OptionKind::text, "of which 16 bytes count", "0123456789abcdef"},
           {"rounds", OptionKind::size, "from 1000 to 999999999", std::to_string(default_rounds)},
           {.name = "input",
            .kind = OptionKind::input_file,
            .help = "hash the lines of this file, or of -",
            .max_bytes = base::max_file_bytes},
           {"hashes", OptionKind::output_file, "write what crypt(3) gives for each, in order"}},
      .cases = crypt_cases,
      .prepare = [](const bench::Setup& setup) {
        const auto& options = setup.options;
        return prepare_job(setup, setting_of(options),
                           options.has("input")
                               ? read_passwords(options.file("input"))
                               : random_passwords(setup.parameters.number("passwords"),
                                                  setup.parameters.number("length"), setup.seed));
      }};
}

}  // namespace gpx::workloads
