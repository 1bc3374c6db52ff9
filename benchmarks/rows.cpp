#include "benchmarks/rows.hpp"

#include <fmt/format.h>

#include "benchmarks/runners.hpp"
#include "src/base/os/files.hpp"
#include "src/base/text.hpp"
#include "workloads/common/random_bytes.hpp"
#include "workloads/sha256/jobs.hpp"
#include "workloads/workloads.hpp"

namespace gpx::benchmark {
namespace {

using namespace workloads;
using Numbers = std::vector<std::uint64_t>;
using base::format_bytes;
using Texts = std::vector<std::string>;

constexpr std::size_t kibibyte = 1024;
constexpr std::size_t mebibyte = 1024 * kibibyte;
constexpr std::size_t gibibyte = 1024 * mebibyte;

class RowMaker {
 public:
  RowMaker(const Device& device, raw::Runtime& runtime)
      : device_{device}, runtime_{&runtime}, is_hip_{device.info().backend == "hip"} {}

  [[nodiscard]] Row sha256(std::size_t length, std::size_t count) const {
    return {fmt::format("sha256, {} x {}", count, format_bytes(length)), "plain kernel", "GB/s",
            [=, *this] {
              return race(raw_sha256_runner(*runtime_, length, count), hashing(length, count));
            }};
  }

  [[nodiscard]] Row against_openssl(std::size_t length, std::size_t count) const {
    return {fmt::format("sha256, {} x {}", count, format_bytes(length)), "OpenSSL", "GB/s",
            [=, *this] { return race(openssl_runner(length, count), hashing(length, count)); }};
  }

  [[nodiscard]] Row file(std::size_t bytes) const {
    return {"sha256 --input, " + format_bytes(bytes), "pinned copy", "GB/s", [=, *this] {
              const auto input = base::create_scratch_file();
              std::string piece(256 * mebibyte, '\0');
              for (std::size_t at = 0; at < bytes; at += piece.size()) {
                random_bytes(1, at, std::as_writable_bytes(std::span{piece}));
                input.write(piece);
              }
              return race(pinned(piece.size(), true),
                          workload_runner(device_, sha256_workload(),
                                          {{"message-size", Numbers{kibibyte}},
                                           {"input", bench::File{"the input", input.path()}}}));
            }};
  }

  /// Hashes the lines of `words`, or with none, enough passwords to fill the device.
  [[nodiscard]] Row crypt(double hashcat_rate, const std::string& words = "") const {
    return {words.empty() ? "sha256crypt" : "sha256crypt --input", "hashcat", "H/s", [=, *this] {
              bench::Values options{{"salt", "0123456789abcdef"}, {"rounds", std::uint64_t{5000}}};
              if (!words.empty()) {
                options.set("input", bench::File{words, words});
              }
              return race({.work = hashcat_rate},
                          workload_runner(device_, sha256crypt_workload(), options));
            }};
  }

  [[nodiscard]] Row image_fill(std::size_t side) const {
    return {fmt::format("fill an image, {0} x {0}", side),
            is_hip_ ? "hipMemsetD32" : "clEnqueueFillImage", "GB/s", [=, *this] {
              return race(filling_runner(runtime_->fill_image(side), side * side * 4),
                          workload_runner(
                              device_, image_fill_workload(),
                              {{"size", Numbers{side}}, {"pixel-format", Texts{"rgba-uint8"}}}));
            }};
  }

  [[nodiscard]] Row buffer_fill(std::size_t bytes) const {
    return {"fill a buffer, " + format_bytes(bytes),
            is_hip_ ? "hipMemsetD32" : "clEnqueueFillBuffer", "GB/s", [=, *this] {
              return race(
                  filling_runner(runtime_->fill_buffer(bytes), bytes),
                  workload_runner(device_, bandwidth_workload(),
                                  {{"size", Numbers{bytes}}, {"operation", Texts{"fill"}}}));
            }};
  }

  [[nodiscard]] Row transfer(std::size_t bytes, bool is_write) const {
    return {fmt::format("{} {}", is_write ? "write" : "read", format_bytes(bytes)), "raw call",
            "GB/s", [=, *this] {
              const auto [baseline, candidate] =
                  transfer_runners(device_, *runtime_, bytes, is_write);
              return race(baseline, candidate);
            }};
  }

  [[nodiscard]] Row against_pinned(std::size_t bytes, bool is_write) const {
    return {transfer(bytes, is_write).work, "pinned copy", "GB/s", [=, *this] {
              return race(pinned(bytes, is_write),
                          transfer_runners(device_, *runtime_, bytes, is_write).second);
            }};
  }

  [[nodiscard]] Row launches(unsigned recorded) const {
    return {recorded == 0 ? "launch with 4 arguments" : fmt::format("replay {} launches", recorded),
            "raw launches", "M/s", [=, *this] {
              return race(raw_launch_runner(*runtime_), launch_runner(device_, recorded));
            }};
  }

  [[nodiscard]] Row build() const {
    return {"build from a warm cache", "cold build", "1/ms", [*this] {
              const auto building = [&](const char* cache) {
                return workload_runner(device_, build_workload(), {{"cache", Texts{cache}}});
              };
              return race(building("cold"), building("warm"));
            }};
  }

 private:
  [[nodiscard]] Runner pinned(std::size_t bytes, bool is_write) const {
    return filling_runner(runtime_->copy_pinned(bytes, is_write), bytes);
  }

  [[nodiscard]] Runner hashing(std::size_t length, std::size_t count) const {
    return workload_runner(device_, sha256_workload(),
                           {{"message-size", Numbers{length}}, {"messages", count}});
  }

  Device device_;
  raw::Runtime* runtime_;
  bool is_hip_;
};

}  // namespace

std::vector<Row> rows_for(const Device& device, raw::Runtime& runtime, const Hashcat& hashcat) {
  const RowMaker make{device, runtime};
  const bool is_cpu = device.info().type == DeviceType::cpu;
  std::vector rows{make.sha256(kibibyte, sha256::default_messages)};
  if (is_cpu) {
    rows.push_back(make.against_openssl(kibibyte, sha256::default_messages));
    return rows;
  }
  for (const std::size_t length : {1024U, 64U, 1000U, 65536U}) {
    rows.push_back(make.sha256(length, 2 * gibibyte / length));
  }
  rows.push_back(make.file(8 * gibibyte));
  if (hashcat.rate) {
    rows.push_back(make.crypt(*hashcat.rate));
  }
  if (hashcat.rate_on_words) {
    rows.push_back(make.crypt(*hashcat.rate_on_words, hashcat.words));
  }
  for (std::size_t side = 256; side <= 8192 && device.info().has_image_hardware; side *= 2) {
    rows.push_back(make.image_fill(side));
  }
  for (auto bytes = 256 * kibibyte; bytes <= 256 * mebibyte; bytes *= 4) {
    rows.push_back(make.buffer_fill(bytes));
  }
  for (const bool is_write : {true, false}) {
    for (const auto bytes :
         {4 * kibibyte, 64 * kibibyte, mebibyte, 16 * mebibyte, 64 * mebibyte, 256 * mebibyte}) {
      rows.push_back(make.transfer(bytes, is_write));
    }
    rows.push_back(make.against_pinned(256 * mebibyte, is_write));
  }
  rows.push_back(make.launches(0));
  rows.push_back(make.launches(1000));
  rows.push_back(make.build());
  return rows;
}

}  // namespace gpx::benchmark
