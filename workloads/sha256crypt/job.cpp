#include "workloads/sha256crypt/job.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "src/base/parallel.hpp"
#include "workloads/common/output_file.hpp"
#include "workloads/common/random_bytes.hpp"
#include "workloads/sha256crypt/batch.hpp"

namespace gpx::workloads::sha256crypt {
namespace {

constexpr std::size_t max_checked_passwords = 512;

class CryptJob final : public bench::Job {
 public:
  CryptJob(const bench::Setup& setup, Setting setting, Passwords passwords)
      : options_{setup.options}, setting_{std::move(setting)}, passwords_{std::move(passwords)} {
    std::map<std::size_t, std::vector<std::size_t>> by_length;
    for (std::size_t index = 0; index < passwords_.size(); ++index) {
      by_length[passwords_[index].size()].push_back(index);
    }
    // A kernel for one length pays for its build only if it has much of the device to itself.
    const auto worth_a_build = passwords_to_fill(setup.device.info()) / 4;
    std::vector<std::size_t> rest;
    for (const auto& [length, members] : by_length) {
      checked_.insert({members.front(), members.back()});
      if (setup.variant == "tuned" && (by_length.size() == 1 || members.size() >= worth_a_build)) {
        batches_.emplace_back(setup, setting_, passwords_, members, true);
      } else {
        rest.insert(rest.end(), members.begin(), members.end());
      }
    }
    if (!rest.empty()) {
      batches_.emplace_back(setup, setting_, passwords_, rest, false);
    }
    for (auto draw = scramble(setup.seed);
         checked_.size() < std::min(max_checked_passwords, passwords_.size()); ++draw) {
      checked_.insert(scramble(draw) % passwords_.size());
    }
  }

  [[nodiscard]] bench::JobInfo info() const override {
    const auto& largest = *std::ranges::max_element(batches_, {}, &Batch::size);
    return {.work = static_cast<double>(passwords_.size()),
            .details = largest.describe(),
            .launches = {largest.main_launch()}};
  }

  void poison(const Queue& queue) override {
    for (const auto& batch : batches_) {
      batch.poison(queue);
    }
  }

  void run(const Queue& queue) override {
    for (const auto& batch : batches_) {
      batch.hash(queue);
    }
  }

  bench::Check check(const Queue& queue) override {
    std::vector<Digest> digests(passwords_.size());
    for (const auto& batch : batches_) {
      batch.read(queue, digests);
    }
    if (expected_.empty()) {
      compute_reference();
      write_hashes(digests);
    }
    auto check = reference_;
    for (const auto& [index, hash] : expected_) {
      if (const auto actual = setting_.hash_of(digests[index]); actual != hash) {
        check.mismatch = fmt::format("password {} has the hash {}, but libxcrypt gives {}",
                                     index + 1, actual, hash);
        break;
      }
    }
    return check;
  }

 private:
  void compute_reference() {
    for (const auto index : checked_) {
      expected_.emplace_back(index, "");
    }
    const auto start = std::chrono::steady_clock::now();
    base::parallel_for(expected_.size(), 1, [&](std::size_t at, std::size_t end) {
      for (; at < end; ++at) {
        expected_[at].second = setting_.reference_hash_of(passwords_[expected_[at].first]);
      }
    });
    const auto share =
        static_cast<double>(checked_.size()) / static_cast<double>(passwords_.size());
    reference_ = {
        .reference = fmt::format(
            "libxcrypt on up to {} threads, which checked {} {} hashes", base::host_threads(),
            share < 1 ? fmt::format("a seeded sample of {} of the", checked_.size()) : "all",
            passwords_.size()),
        .reference_time = (std::chrono::steady_clock::now() - start) / share};
  }

  void write_hashes(const std::vector<Digest>& digests) const {
    if (!options_.has("hashes")) {
      return;
    }
    std::string lines;
    for (const auto& digest : digests) {
      lines += setting_.hash_of(digest) + '\n';
    }
    open_output(options_.file("hashes")).write(lines);
  }

  bench::Values options_;
  Setting setting_;
  Passwords passwords_;
  std::vector<Batch> batches_;
  /// The passwords to check against libxcrypt: the first and last of each length, then random ones.
  std::set<std::size_t> checked_;
  std::vector<std::pair<std::size_t, std::string>> expected_;
  bench::Check reference_;
};

}  // namespace

std::unique_ptr<bench::Job> prepare_job(const bench::Setup& setup, const Setting& setting,
                                        Passwords passwords) {
  return std::make_unique<CryptJob>(setup, setting, std::move(passwords));
}

}  // namespace gpx::workloads::sha256crypt
