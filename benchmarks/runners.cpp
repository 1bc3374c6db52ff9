#include "benchmarks/runners.hpp"

#include <fmt/format.h>

#include <algorithm>

#include <gpx/error.hpp>

#include "benchmarks/raw/kernels.hpp"
#include "src/base/digest.hpp"
#include "workloads/common/cases.hpp"
#include "workloads/common/random_bytes.hpp"
#include "workloads/sha256/verifier.hpp"

namespace gpx::benchmark {
namespace {

using Bytes = std::vector<std::byte>;

void require(bool is_right, const std::string& what) {
  if (!is_right) {
    throw RuntimeError{"wrong result: " + what};
  }
}

double gigabytes(std::size_t bytes) {
  return static_cast<double>(bytes) / workloads::bytes_per_gigabyte;
}

std::shared_ptr<Bytes> random_input(std::size_t bytes) {
  auto input = std::make_shared<Bytes>(bytes);
  workloads::random_bytes(1, 0, *input);
  return input;
}

unsigned first_word(const raw::Work& work) {
  unsigned word = 0;
  work.read_back(std::as_writable_bytes(std::span{&word, 1}));
  return word;
}

}  // namespace

Runner workload_runner(const Device& device, const bench::Workload& workload,
                       const bench::Values& options) {
  const std::shared_ptr job =
      workload.prepare({device, device.info().languages.front(), workload.variants.front(), options,
                        workload.cases(options, {device.info()}).at(0), 1});
  const auto queue = device.create_queue(job->info().queue);
  job->poison(queue);
  return {[=] { job->run(queue); }, [=] { queue.finish(); }, job->info().work,
          [=] {
            const auto mismatch = job->check(queue).mismatch;
            require(mismatch.empty(), mismatch);
          }};
}

Runner filling_runner(const raw::Work& work, std::size_t bytes) {
  return {work.run, work.wait, gigabytes(bytes),
          [=] { require(first_word(work) == raw::fill_word, "the baseline's fill"); }};
}

Runner raw_sha256_runner(raw::Runtime& runtime, std::size_t length, std::size_t count) {
  const auto distinct = std::min(count, (std::size_t{64} << 20) / length);
  const auto input = random_input(distinct * length);
  const auto work = runtime.sha256(*input, length, count);
  return {
      work.run, work.wait, gigabytes(length * count), [=] {
        std::vector<workloads::sha256::Digest> digests(distinct);
        work.read_back(std::as_writable_bytes(std::span{digests}));
        workloads::sha256::Verifier verifier{length, {}};
        verifier.compare(
            verifier.expect({.bytes = input->size(), .whole_messages = distinct}, *input), digests);
        require(verifier.result().mismatch.empty(), "the baseline's " + verifier.result().mismatch);
      }};
}

Runner openssl_runner(std::size_t length, std::size_t count) {
  const auto input = random_input(length * count);
  const auto verifier = std::make_shared<workloads::sha256::Verifier>(length, bench::Values{});
  return {[=] { verifier->expect({.bytes = input->size(), .whole_messages = count}, *input); },
          [] {}, gigabytes(input->size())};
}

std::pair<Runner, Runner> transfer_runners(const Device& device, raw::Runtime& runtime,
                                           std::size_t bytes, bool is_write) {
  const auto host = random_input(bytes);
  const auto original = random_input(bytes);
  const auto buffer = device.create_buffer(*host);
  const auto queue = device.create_queue();
  const auto work = is_write ? runtime.write(*host) : runtime.read(*host);
  const auto verify_baseline = [=] {
    Bytes on_device(bytes);
    work.run();
    work.read_back(on_device);
    require(on_device == *host, "the baseline's transfer");
  };
  const auto transfer = [=] { is_write ? queue.write(buffer, *host) : queue.read(buffer, *host); };
  const auto verify = [=] {
    if (is_write) {
      queue.fill(buffer, workloads::poison_word);
    }
    transfer();
    if (is_write) {
      device.create_queue({.fast_paths = FastPaths::never}).read(buffer, *host);
    }
    require(*host == *original, "gpx's transfer");
  };
  return {{work.run, [] {}, gigabytes(bytes), verify_baseline},
          {transfer, [] {}, gigabytes(bytes), verify}};
}

Runner raw_launch_runner(raw::Runtime& runtime) {
  const auto work = runtime.launch();
  return {work.run, work.wait, 1e-6, [=] {
            const auto before = first_word(work);
            work.run();
            require(before != 0 && first_word(work) == before + 1, "the baseline's launches");
          }};
}

Runner launch_runner(const Device& device, unsigned recorded) {
  const auto language = device.info().languages.front();
  const std::string prelude = language == Language::hip ? raw::hip_prelude : raw::opencl_prelude;
  const auto kernel =
      device.build(Source::from_text(prelude + raw::add_kernel, language)).kernel("add");
  const auto sum = device.create_buffer(std::array{0U});
  const auto more = device.create_buffer(std::array{0U});
  const auto queue = device.create_queue();
  const auto launch = [=] { queue.launch(kernel, {.global = 1, .local = 1}, sum, more, 0U, 1U); };
  Runner runner{launch, [=] { queue.finish(); }, 1e-6 * std::max(recorded, 1U)};
  if (recorded != 0) {
    runner.run = [queue, recording = queue.record([&] {
      for (unsigned done = 0; done < recorded; ++done) {
        launch();
      }
    })] { queue.replay(recording); };
  }
  runner.verify = [=, run = runner.run] {
    std::array total{0U};
    queue.fill(sum, 0U);
    run();
    queue.read(sum, total);
    require(total[0] == std::max(recorded, 1U), "gpx's launches");
  };
  return runner;
}

}  // namespace gpx::benchmark
