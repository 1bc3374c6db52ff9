#include "backends/hip/printf/buffer.hpp"

#include <algorithm>
#include <cstdio>
#include <memory>
#include <span>
#include <utility>

#include "src/code/printf/format.hpp"

namespace gpx::hip {
namespace {

using backend::PrintfItem;

struct Printout {
  /// The capacity, and the item after it that marks an overflow.
  std::span<PrintfItem> items;
  const std::vector<std::string>* strings;
};

/// Leaves the items clear for the next launch.
void print_items(const Printout& printout) {
  auto rest = printout.items.first(PrintfItem::capacity);
  std::string text;
  while (!rest.empty() && rest.front().value != 0) {
    // A kernel that writes astray could have put any count here.
    const auto record = rest.first(std::min<std::size_t>(rest.front().value, rest.size() - 1) + 1);
    text += code::format_printf(record.subspan(1), *printout.strings);
    std::ranges::fill(record, PrintfItem{});
    rest = rest.subspan(record.size());
  }
  std::ignore = std::fwrite(text.data(), 1, text.size(), stdout);
  std::ignore = std::fflush(stdout);
  if (std::exchange(printout.items.back().value, 0) != 0) {
    std::ignore = std::fputs("gpx: a kernel printed more than its buffer holds\n", stderr);
  }
}

void print_when_done(hipStream_t /*stream*/, hipError_t /*status*/, void* data) {
  const std::unique_ptr<Printout> printout{static_cast<Printout*>(data)};
  try {
    print_items(*printout);
  } catch (const std::exception&) {
    // This is the runtime's thread, which nothing may be thrown into.
    std::ranges::fill(printout->items, PrintfItem{});
  }
}

}  // namespace

void PrintfBuffer::launch(const Kernel& kernel, const backend::Launch& launch) {
  const std::scoped_lock lock{mutex_};
  constexpr auto item_count = PrintfItem::capacity + 1;
  if (!items_) {
    void* count = nullptr;
    check(hipMalloc(&count, sizeof(std::uint64_t)), "hipMalloc");
    count_ = {static_cast<std::byte*>(count), Destroy{device_}};
    items_.emplace(device_, item_count * sizeof(PrintfItem));
    std::fill_n(items_->data(), item_count * sizeof(PrintfItem), std::byte{});
  }
  check(hipMemsetAsync(count_.get(), 0, sizeof(std::uint64_t), stream_), "hipMemsetAsync");
  kernel.launch(launch, stream_, {.count = count_.get(), .items = items_->data()});
  auto printout = std::make_unique<Printout>(Printout{
      {reinterpret_cast<PrintfItem*>(items_->data()), item_count}, kernel.printf_strings()});
  check(hipStreamAddCallback(stream_, print_when_done, printout.get(), 0), "hipStreamAddCallback");
  std::ignore = printout.release();
}

}  // namespace gpx::hip
