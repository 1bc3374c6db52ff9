#include <fmt/format.h>
#include <fmt/ranges.h>
#include <openssl/sha.h>

#include <algorithm>

#include "tests/support/device_test.hpp"
#include "tests/support/expect_error.hpp"
#include "tests/support/folder.hpp"
#include "workloads/common/random_bytes.hpp"
#include "workloads/sha256/hasher.hpp"
#include "workloads/sha256/jobs.hpp"

namespace gpx::workloads::sha256 {
namespace {

using Lines = std::vector<std::string>;

std::string hex(const Digest& digest) {
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

Lines openssl_digests(const std::string& input, std::size_t size) {
  Lines lines;
  for (std::size_t at = 0; at < input.size(); at += size) {
    Digest digest{};
    SHA256(reinterpret_cast<const unsigned char*>(&input[at]), std::min(size, input.size() - at),
           digest.data());
    lines.push_back(hex(digest));
  }
  return lines;
}

std::string random_text(std::size_t size) {
  std::string text(size, '\0');
  random_bytes(size, 0, std::as_writable_bytes(std::span{text}));
  return text;
}

class Sha256 : public test::DeviceTest {
 protected:
  [[nodiscard]] Lines hash(const std::string& variant, const std::string& input,
                           std::size_t length) const {
    const auto count = input.size() / length;
    const auto data = device.create_buffer(input + std::string(overread, '\xff'));
    const auto digests = device.create_buffer(std::vector<Digest>(count + 1));
    Hasher{device, language(), variant, length}.hash(queue, data, count, digests);
    Lines lines;
    std::ranges::transform(contents<Digest>(digests), std::back_inserter(lines), hex);
    EXPECT_EQ(lines.back(), std::string(64, '0')) << "it wrote past the last digest";
    lines.pop_back();
    return lines;
  }

  [[nodiscard]] bench::Setup setup(bench::Values parameters, bench::Values options = {}) const {
    return {device, language(), "tuned", std::move(options), std::move(parameters), 1};
  }

  static constexpr std::array variants{"plain", "tuned"};
  test::Folder folder;
};
GPX_ON_EVERY_TARGET(Sha256);

TEST_P(Sha256, GivesNistsExamples) {
  const std::vector<std::pair<std::string, std::string>> examples{
      {"abc", "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"},
      {"abcdbcdecdefdefgefghfghighijhijkijkljklmklmnlmnomnopnopq",
       "248d6a61d20638b8e5c026930c3e6039a33ce45964ff2167f6ecedd419db06c1"},
      {"abcdefghbcdefghicdefghijdefghijkefghijklfghijklmghijklmnhijklmnoijklmnopjklmnopqklmnopqrlmn"
       "opqrs"
       "mnopqrstnopqrstu",
       "cf5b16a778af8380036ce59e7b0492370b249b11e8f07a51afac45037afee9d1"},
      {std::string(1'000'000, 'a'),
       "cdc76e5c9914fb9281a1c7e284d73e67f1809a48a497200e046d39ccc7112cd0"}};
  for (const auto* variant : variants) {
    for (const auto& [message, digest] : examples) {
      if (message.size() < 1000 || !is_simulated()) {
        EXPECT_EQ(hash(variant, message, message.size()), Lines{digest}) << variant;
      }
    }
  }
}

TEST_P(Sha256, AgreesWithOpenSslOnEveryLengthTo260) {
  for (const auto* variant : variants) {
    for (std::size_t length = 1; length <= 260; length += is_simulated() ? 9U : 1U) {
      const auto input = random_text(length * (1 + (length * 7 % 150)));
      ASSERT_EQ(hash(variant, input, length), openssl_digests(input, length))
          << variant << ", " << length << " bytes";
    }
  }
}

TEST_P(Sha256, StreamsFilesThroughChunksOfAnyShape) {
  constexpr std::size_t budget = 1024;
  const auto input = random_text(10'007);
  for (const std::size_t size : {1U, 100U, 992U, 993U, 1024U, 3000U, 10'007U, 1U << 30}) {
    const auto job =
        prepare_file_job(setup({{"message_size", size}, {"input_bytes", input.size()}},
                               {{"input", bench::File{"in", folder.write("in", input)}},
                                {"digests", bench::File{"out", folder.write("out", "")}}}),
                         budget);
    job->poison(queue);
    job->run(queue);
    EXPECT_EQ(job->check(queue).mismatch, "") << size;
    EXPECT_EQ(folder.read("out"),
              fmt::format("{}\n", fmt::join(openssl_digests(input, size), "\n")))
        << size;
    job->poison(queue);
    EXPECT_NE(job->check(queue).mismatch, "") << size;
  }
}

TEST_P(Sha256, AFileOfSeveralWindowsAndChunksArrivesWhole) {
  const auto input = random_text((17 << 20) + 5);
  const auto job =
      prepare_file_job(setup({{"message_size", std::uint64_t{4000}}, {"input_bytes", input.size()}},
                             {{"input", bench::File{"in", folder.write("in", input)}}}));
  job->poison(queue);
  job->run(queue);
  EXPECT_EQ(job->check(queue).mismatch, "");
}

TEST_P(Sha256, ACheckPassesOnlyAfterARun) {
  for (const bool same_input : {false, true}) {
    bench::Values parameters{{"message_size", std::uint64_t{77}}, {"messages", std::uint64_t{333}}};
    if (same_input) {
      parameters.set("same_input", true);
    }
    const auto job = prepare_resident_job(setup(parameters));
    job->run(queue);
    EXPECT_EQ(job->check(queue).mismatch, "");
    job->poison(queue);
    EXPECT_TRUE(test::mentions(job->check(queue).mismatch, {"message 0", "efbeadde", "OpenSSL"}));
  }
}

}  // namespace
}  // namespace gpx::workloads::sha256
