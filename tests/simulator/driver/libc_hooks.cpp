// Replaces the C library's calls by which ROCm reaches the kernel driver and its own files.

// The fortified headers define `open` inline, and the large-file ones rename it.
#undef _FORTIFY_SOURCE
#undef _FILE_OFFSET_BITS

#include <dirent.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/stat.h>

#include <cstdarg>
#include <cstdio>
#include <string_view>

#include "driver.hpp"
#include "redirected_path.hpp"

namespace amd_sim {
namespace {

template <class Function>
Function* next_definition(const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

int open_file(const char* path, int flags, va_list rest) {
  const std::string_view name = path != nullptr ? path : "";
  if (name == "/dev/kfd") {
    return Driver::instance().device_node().open();
  }
  if (name == "/dev/dri/renderD128") {
    return Driver::instance().gpu().addresses.render_node().open();
  }
  const bool has_mode = (flags & O_CREAT) != 0 || (flags & O_TMPFILE) == O_TMPFILE;
  static auto* const next = next_definition<int(const char*, int, ...)>("open64");
  return next(RedirectedPath{path}.c_str(), flags, has_mode ? va_arg(rest, mode_t) : 0);
}

}  // namespace
}  // namespace amd_sim

#pragma GCC visibility push(default)
extern "C" {

int open(const char* path, int flags, ...) {
  va_list rest;
  va_start(rest, flags);
  const int descriptor = amd_sim::open_file(path, flags, rest);
  va_end(rest);
  return descriptor;
}

FILE* fopen(const char* path, const char* mode) {
  static auto* const next = amd_sim::next_definition<FILE*(const char*, const char*)>("fopen");
  return next(amd_sim::RedirectedPath{path}.c_str(), mode);
}

// On a 64-bit system these are the same functions under second names.
[[gnu::alias("open")]] int open64(const char* path, int flags, ...);
[[gnu::alias("fopen")]] FILE* fopen64(const char* path, const char* mode);

DIR* opendir(const char* path) {
  static auto* const next = amd_sim::next_definition<DIR*(const char*)>("opendir");
  return next(amd_sim::RedirectedPath{path}.c_str());
}

int stat(const char* path, struct stat* status) noexcept {
  return fstatat(AT_FDCWD, amd_sim::RedirectedPath{path}.c_str(), status, 0);
}

int stat64(const char* path, struct stat64* status) noexcept {
  return fstatat64(AT_FDCWD, amd_sim::RedirectedPath{path}.c_str(), status, 0);
}

int ioctl(int descriptor, unsigned long request, ...) noexcept {
  va_list rest;
  va_start(rest, request);
  void* argument = va_arg(rest, void*);
  va_end(rest);

  auto* driver = amd_sim::Driver::existing();
  if (_IOC_TYPE(request) != AMDKFD_IOCTL_BASE || driver == nullptr ||
      !driver->device_node().is_open_as(descriptor)) {
    static auto* const next = amd_sim::next_definition<int(int, unsigned long, ...)>("ioctl");
    return next(descriptor, request, argument);
  }
  if (const int error = driver->answer(request, argument); error != 0) {
    errno = error;
    return -1;
  }
  return 0;
}

}  // extern "C"
#pragma GCC visibility pop
