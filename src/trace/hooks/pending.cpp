#include "src/trace/hooks/pending.hpp"

#include <atomic>
#include <deque>
#include <map>
#include <mutex>
#include <vector>

#include "src/trace/hooks/log.hpp"

namespace gpx::trace {
namespace {

/// A program that never waits still has its ended commands collected this often.
constexpr std::size_t commands_between_collections = 256;

struct Pending {
  cl_event event;
  Record record;
};

struct PendingCommands {
  std::mutex mutex;
  std::map<cl_command_queue, std::deque<Pending>> queues;  ///< Only those that have any.
  std::map<cl_command_queue, std::uint32_t> numbers;
  std::size_t added = 0;
};

std::atomic<std::int64_t> unwritten_watching_time{0};

bool has_ended(cl_event event) {
  return query<cl_int>(runtime().clGetEventInfo, event,
                       cl_event_info{CL_EVENT_COMMAND_EXECUTION_STATUS}) <= CL_COMPLETE;
}

std::vector<Pending> take_ended() {
  std::vector<Pending> ended;
  auto& all = lasting<PendingCommands>();
  const std::scoped_lock lock{all.mutex};
  for (auto& [queue, commands] : all.queues) {
    for (; !commands.empty() && has_ended(commands.front().event); commands.pop_front()) {
      ended.push_back(commands.front());
    }
  }
  std::erase_if(all.queues, [](const auto& entry) { return entry.second.empty(); });
  return ended;
}

/// Writes nothing for a command that failed, or whose queue has no profiling.
void write_times(cl_event event, Record record) {
  const auto time_of = [&](cl_profiling_info moment) {
    return static_cast<std::int64_t>(
        query<cl_ulong>(runtime().clGetEventProfilingInfo, event, moment));
  };
  const auto start = time_of(CL_PROFILING_COMMAND_START);
  const auto end = time_of(CL_PROFILING_COMMAND_END);
  if (end == 0 || end < start) {
    return;
  }
  // The moment of the call ties the device's clock to the host's. Only a timeline needs that.
  if (const auto queued = settings().traces_calls ? time_of(CL_PROFILING_COMMAND_QUEUED) : 0;
      queued != 0 && queued < start) {
    record.start += start - queued;
  }
  record.value = end - start;
  write_record(record);
}

}  // namespace

void add_pending(cl_command_queue queue, cl_event event, const Record& record) {
  auto& all = lasting<PendingCommands>();
  std::unique_lock lock{all.mutex};
  auto& added = all.queues[queue].emplace_back(Pending{event, record});
  added.record.lane =
      all.numbers.try_emplace(queue, static_cast<std::uint32_t>(all.numbers.size())).first->second;
  const bool is_due = ++all.added % commands_between_collections == 0;
  lock.unlock();
  if (is_due) {
    collect_ended();
  }
}

void collect_ended() {
  // With no lock held, since a release may call the program's callbacks.
  for (const auto& [event, record] : take_ended()) {
    write_times(event, record);
    runtime().clReleaseEvent(event);
  }
  if (const auto time = unwritten_watching_time.exchange(0); time != 0) {
    write_record({.kind = Kind::watching, .value = time});
  }
}

void add_watching_time(std::int64_t nanoseconds) {
  unwritten_watching_time.fetch_add(nanoseconds, std::memory_order_relaxed);
}

}  // namespace gpx::trace
