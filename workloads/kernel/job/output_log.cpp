#include "workloads/kernel/job/output_log.hpp"

#include <fcntl.h>

#include "src/base/os/files.hpp"

namespace gpx::workloads::kernel {

// A record is its label, the number of its outputs, and each output. The label and each output
// follow their own size.

OutputLog::OutputLog(const std::filesystem::path& path)
    : file_{base::open_file(path, O_RDWR | O_APPEND, "the outputs' scratch file (in TMPDIR)")} {}

std::uint64_t OutputLog::read_number(std::size_t& offset) const {
  std::uint64_t number = 0;
  file_.read_at(offset, std::as_writable_bytes(std::span{&number, 1}));
  offset += sizeof(number);
  return number;
}

Bytes OutputLog::read_piece(std::size_t& offset) const {
  Bytes piece(read_number(offset));
  file_.read_at(offset, piece);
  offset += piece.size();
  return piece;
}

std::vector<OutputLog::Record> OutputLog::records() const {
  std::vector<Record> records;
  for (std::size_t offset = 0, end = file_.size(); offset < end;) {
    const auto label = read_piece(offset);
    records.push_back({{reinterpret_cast<const char*>(label.data()), label.size()}, offset});
    for (auto outputs = read_number(offset); outputs != 0; --outputs) {
      const auto size = read_number(offset);
      offset += size;
    }
  }
  return records;
}

std::vector<Bytes> OutputLog::outputs_of(const Record& record) const {
  auto offset = record.offset;
  std::vector<Bytes> outputs(read_number(offset));
  for (auto& output : outputs) {
    output = read_piece(offset);
  }
  return outputs;
}

void OutputLog::append(const std::string& label,
                       const std::vector<std::span<const std::byte>>& outputs) const {
  const auto write = [&](std::span<const std::byte> bytes) {
    file_.write({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
  };
  const auto write_number = [&](const std::uint64_t number) {
    write(std::as_bytes(std::span{&number, 1}));
  };
  const auto start = file_.size();
  try {
    write_number(label.size());
    file_.write(label);
    write_number(outputs.size());
    for (const auto& output : outputs) {
      write_number(output.size());
      write(output);
    }
  } catch (const InvalidArgument&) {
    // On a full disk, half a record would mislead the other jobs.
    std::filesystem::resize_file(file_.path(), start);
    throw;
  }
}

}  // namespace gpx::workloads::kernel
