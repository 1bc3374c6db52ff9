#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "src/base/os/descriptor.hpp"
#include "workloads/kernel/job/device_array.hpp"

namespace gpx::workloads::kernel {

/// Outputs that jobs leave in a file for each other. Only one job runs at a time.
class OutputLog {
 public:
  struct Record {
    std::string label;
    std::size_t offset;  ///< Of its first output in the file.
  };

  explicit OutputLog(const std::filesystem::path& path);

  [[nodiscard]] std::vector<Record> records() const;
  [[nodiscard]] std::vector<Bytes> outputs_of(const Record& record) const;
  void append(const std::string& label,
              const std::vector<std::span<const std::byte>>& outputs) const;

 private:
  [[nodiscard]] std::uint64_t read_number(std::size_t& offset) const;
  [[nodiscard]] Bytes read_piece(std::size_t& offset) const;

  base::Descriptor file_;
};

}  // namespace gpx::workloads::kernel
