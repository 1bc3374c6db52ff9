#include "src/hal/image_words.hpp"

#include <llvm-c/Target.h>

#include <map>
#include <optional>

#include "src/compiler/clc/passes.hpp"

namespace gpx::clc {
namespace {

/// CUDA allows 4,096 bytes of parameters.
constexpr std::size_t most_other_parameter_bytes = 4096 - 8 - (8 * backend::max_image_words);

/// The bytes that a `getelementptr` adds, if they are constant.
std::optional<std::int64_t> offset_added_by(Module module, Value address) {
  auto* type = LLVMGetGEPSourceElementType(address);
  const auto operands = operands_of(address);
  std::int64_t offset = 0;
  for (std::size_t place = 1; place < operands.size(); ++place) {
    if (LLVMIsAConstantInt(operands[place]) == nullptr) {
      return std::nullopt;
    }
    const auto index = LLVMConstIntGetSExtValue(operands[place]);
    if (place > 1 && LLVMGetTypeKind(type) == LLVMStructTypeKind) {
      const auto member = static_cast<unsigned>(index);
      offset += static_cast<std::int64_t>(
          LLVMOffsetOfElement(LLVMGetModuleDataLayout(module), type, member));
      type = LLVMStructGetTypeAtIndex(type, member);
    } else {
      type = place > 1 ? LLVMGetElementType(type) : type;
      offset += index * static_cast<std::int64_t>(size_of(module, type));
    }
  }
  return offset;
}

struct HeaderLoad {
  Value load;
  backend::ImageWord word;
  std::size_t first_byte;
};

/// The loads from a fixed place in the header that parameter `index` points at, within one word.
void find_loads(Module module, Value entry, unsigned index, std::vector<HeaderLoad>& loads) {
  std::vector<std::pair<Value, std::int64_t>> pending{{LLVMGetParam(entry, index), 0}};
  while (!pending.empty()) {
    const auto [address, offset] = pending.back();
    pending.pop_back();
    for (auto* user : users_of(address)) {
      if (LLVMIsAPtrToIntInst(user) != nullptr || LLVMIsAIntToPtrInst(user) != nullptr) {
        pending.emplace_back(user, offset);
      } else if (LLVMIsAGetElementPtrInst(user) != nullptr) {
        if (const auto added = offset_added_by(module, user)) {
          pending.emplace_back(user, offset + *added);
        }
      } else if (const auto byte = static_cast<std::size_t>(offset);
                 LLVMIsALoadInst(user) != nullptr && byte < sizeof(backend::ImageHeader) &&
                 LLVMGetTypeKind(LLVMTypeOf(user)) != LLVMPointerTypeKind &&
                 (byte % 8) + size_of(module, LLVMTypeOf(user)) <= 8) {
        loads.push_back({user, {index, byte / 8}, byte % 8});
      }
    }
  }
}

void replace_load(Module module, const HeaderLoad& found, Value word) {
  auto* const builder = builder_before(found.load);
  auto* const type = LLVMTypeOf(found.load);
  auto* const shifted =
      LLVMBuildLShr(builder, word, constant_of(LLVMInt64Type(), 8 * found.first_byte), "");
  const auto bits = LLVMSizeOfTypeInBits(LLVMGetModuleDataLayout(module), type);
  auto* const part =
      LLVMBuildTruncOrBitCast(builder, shifted, LLVMIntType(static_cast<unsigned>(bits)), "");
  replace_instruction(found.load, LLVMBuildBitCast(builder, part, type, ""));
}

bool has_room_for_words(Module module, Value entry) {
  std::size_t bytes = 0;
  for (unsigned index = 0; index < LLVMCountParams(entry); ++index) {
    auto* const by_value = LLVMGetEnumAttributeAtIndex(entry, index + 1, attribute_kind("byval"));
    auto* const type = by_value != nullptr ? LLVMGetTypeAttributeValue(by_value)
                                           : LLVMTypeOf(LLVMGetParam(entry, index));
    // Padding may add as much again.
    bytes += 2 * size_of(module, type);
  }
  return bytes <= most_other_parameter_bytes;
}

void pass_words_to(Module module, backend::KernelDescription& kernel) {
  auto* entry = LLVMGetNamedFunction(module, kernel.symbol.c_str());
  if (!has_room_for_words(module, entry)) {
    return;
  }
  std::vector<HeaderLoad> loads;
  for (unsigned index = 0; index < kernel.info.parameters.size(); ++index) {
    if (kernel.info.parameters[index].kind == ParameterKind::image) {
      find_loads(module, entry, index, loads);
    }
  }
  std::map<backend::ImageWord, unsigned> positions;
  for (const auto& load : loads) {
    if (positions.size() < backend::max_image_words && !positions.contains(load.word)) {
      positions.emplace(load.word, LLVMCountParams(entry) + positions.size());
      kernel.hidden_arguments.push_back(backend::name_of(load.word));
    }
  }
  entry = add_parameters(entry, std::vector<Type>(positions.size(), LLVMInt64Type()));
  for (const auto& load : loads) {
    if (const auto position = positions.find(load.word); position != positions.end()) {
      replace_load(module, load, LLVMGetParam(entry, position->second));
    }
  }
}

}  // namespace

void pass_image_words(Module module, Kernels& kernels) {
  for (auto& kernel : kernels) {
    if (kernel.takes_texture_images) {
      pass_words_to(module, kernel);
    }
  }
}

}  // namespace gpx::clc
