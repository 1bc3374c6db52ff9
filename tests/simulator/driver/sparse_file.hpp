// A file in memory that stands for a device node, so that the runtime's own mmap calls work.
#pragma once

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdint>
#include <cstring>

#include "model.hpp"

namespace amd_sim {

// It stays open until the process ends, and only the pages that were touched take memory.
class SparseFile {
 public:
  SparseFile(const char* name, off_t size) : descriptor_{memfd_create(name, MFD_CLOEXEC)} {
    if (descriptor_ < 0 || ftruncate(descriptor_, size) != 0) {
      stop_process(std::string{"cannot make the file "} + name + ": " + std::strerror(errno));
    }
  }

  [[nodiscard]] int descriptor() const { return descriptor_; }
  [[nodiscard]] int open() const { return fcntl(descriptor_, F_DUPFD_CLOEXEC, 0); }

  [[nodiscard]] bool is_open_as(int descriptor) const {
    struct stat own{};
    struct stat other{};
    return fstat(descriptor_, &own) == 0 && fstat(descriptor, &other) == 0 &&
           own.st_dev == other.st_dev && own.st_ino == other.st_ino;
  }

 private:
  int descriptor_;
};

}  // namespace amd_sim
