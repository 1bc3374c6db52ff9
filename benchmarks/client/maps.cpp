#include <algorithm>
#include <numeric>
#include <stdexcept>
#include <vector>

#include "benchmarks/client/measurements.hpp"

namespace client {

void measure_maps(const Session& session) {
  constexpr std::size_t bytes = std::size_t{256} << 20;
  constexpr std::size_t words = bytes / sizeof(cl_uint);
  std::vector<cl_uint> host(words);
  const auto buffer = session.buffer(std::as_bytes(std::span{host}));

  // A kernel uses the buffer in every round, so that no runtime can leave the bytes where they are.
  const auto count = session.build("kernel void count(global uint* word) { ++*word; }", "count");
  set_argument(count, 0, buffer.get());

  const auto with_mapping = [&](cl_map_flags flags, const auto& use) {
    cl_int status = CL_SUCCESS;
    void* mapped = clEnqueueMapBuffer(session.queue(), buffer.get(), CL_TRUE, flags, 0, bytes, 0,
                                      nullptr, nullptr, &status);
    check(status, "clEnqueueMapBuffer");
    use(std::span{static_cast<cl_uint*>(mapped), words});
    check(clEnqueueUnmapMemObject(session.queue(), buffer.get(), mapped, 0, nullptr, nullptr),
          "clEnqueueUnmapMemObject");
  };

  std::vector<cl_uint> expected(words);
  std::iota(expected.begin(), expected.end(), 1U);
  const auto report = [&](const char* name, double seconds) {
    if (host != expected) {
      throw std::runtime_error{std::string{name} + ": the bytes are wrong"};
    }
    print_figure(name, "GB/s", bytes / seconds / 1e9);
  };

  const auto write_seconds = median_seconds([&] {
    ++expected.back();
    with_mapping(CL_MAP_WRITE_INVALIDATE_REGION,
                 [&](std::span<cl_uint> mapped) { std::ranges::copy(expected, mapped.begin()); });
    session.launch(count, 1);
    ++expected[0];
    session.finish();
  });
  session.read(buffer, std::as_writable_bytes(std::span{host}));
  report("mapped write, 256 MiB", write_seconds);

  std::ranges::fill(host, 0U);
  const auto read_seconds = median_seconds([&] {
    session.launch(count, 1);
    ++expected[0];
    with_mapping(CL_MAP_READ,
                 [&](std::span<cl_uint> mapped) { std::ranges::copy(mapped, host.begin()); });
    session.finish();
  });
  report("mapped read, 256 MiB", read_seconds);
}

}  // namespace client
