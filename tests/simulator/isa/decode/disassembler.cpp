#include "disassembler.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <cstring>
#include <map>
#include <mutex>

#include "../numbers.hpp"

namespace amd_sim {
namespace {

// The two calls are the same in every comgr, so the simulator needs no one version's header.
using ReadCode = U64(U64 from, char* to, U64 size, void* request);
using PrintText = void(const char* text, void* request);
using PrintAddress = void(U64 address, void* request);
using CreateInfo = int(const char* isa, ReadCode*, PrintText*, PrintAddress*, U64* info);
using DisassembleOne = int(U64 info, U64 address, void* request, U64* size);

struct Request {
  std::span<const std::byte> code;
  std::string text;
};

U64 read_code(U64 from, char* to, U64 size, void* request) {
  const auto code = static_cast<Request*>(request)->code;
  const auto rest = code.subspan(std::min<U64>(from, code.size()));
  size = std::min<U64>(size, rest.size());
  std::memcpy(to, rest.data(), size);
  return size;
}

void print_text(const char* text, void* request) {
  static_cast<Request*>(request)->text = text + std::strspn(text, " \t");
}

// Two copies of LLVM abort a process, so a comgr that is already loaded comes first.
void* open_comgr() {
  for (const int flags : {RTLD_LAZY | RTLD_NOLOAD, RTLD_LAZY}) {
    for (const char* name : {"libamd_comgr.so.3", "libamd_comgr.so.2"}) {
      if (void* library = dlopen(name, flags)) {
        return library;
      }
    }
  }
  throw Fault("cannot load libamd_comgr, which decodes instructions");
}

template <class Function>
Function* comgr_function(const char* name) {
  static void* const library = open_comgr();
  return reinterpret_cast<Function*>(dlsym(library, name));
}

U64 create_info(Target target) {
  const std::string isa = isa_name(target);
  U64 info = 0;
  if (comgr_function<CreateInfo>("amd_comgr_create_disassembly_info")(
          isa.c_str(), read_code, print_text, [](U64, void*) {}, &info) != 0) {
    throw Fault("this comgr cannot decode " + isa);
  }
  return info;
}

}  // namespace

std::string isa_name(Target target) {
  static const std::map<Target, std::string> names = {
      {Target::gfx90a, "gfx90a"}, {Target::gfx942, "gfx942"}, {Target::gfx1100, "gfx1100"}};
  return "amdgcn-amd-amdhsa--" + names.at(target);
}

Disassembly disassemble(Target target, std::span<const std::byte> code) {
  static auto* const disassemble_one =
      comgr_function<DisassembleOne>("amd_comgr_disassemble_instruction");
  static std::mutex mutex;
  static std::map<Target, U64> infos;

  const std::scoped_lock lock(mutex);
  if (!infos.contains(target)) {
    infos.emplace(target, create_info(target));
  }
  Request request{code, {}};
  U64 size = 0;
  if (disassemble_one(infos.at(target), 0, &request, &size) != 0) {
    U32 word = 0;
    std::memcpy(&word, code.data(), sizeof word);
    throw Fault("unknown opcode " + hex(word));
  }
  return {request.text, size};
}

}  // namespace amd_sim
