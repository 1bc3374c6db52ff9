#include <algorithm>
#include <bit>

#include "src/compiler/clc/passes.hpp"
#include "src/hal/printf_record.hpp"

namespace gpx::clc {
namespace {

using backend::PrintfItem;

/// The host cannot read the device's constants, so a record names a string by its number.
class StringTable {
 public:
  explicit StringTable(Module module) {
    for (auto* variable : variables_of(module)) {
      if (is_pointer_into(LLVMTypeOf(variable), constant_space) && string_at(variable)) {
        variables_.push_back(variable);
      }
    }
  }

  /// Builds the number of the string that `pointer` is in, and the distance from its start.
  std::pair<Value, Value> locate(LLVMBuilderRef builder, Value pointer) {
    auto* number = constant_of(LLVMInt32Type(), PrintfItem::no_string);
    auto* offset = constant_of(LLVMInt32Type(), 0);
    if (!is_pointer_into(LLVMTypeOf(pointer), constant_space)) {
      return {number, offset};
    }
    if (string_at(pointer)) {
      return {number_of(pointer), offset};
    }
    const auto address = [&](Value of) {
      return LLVMBuildPtrToInt(builder, of, LLVMInt64Type(), "");
    };
    for (auto* variable : variables_) {
      auto* const distance = LLVMBuildSub(builder, address(pointer), address(variable), "");
      auto* const is_inside =
          LLVMBuildICmp(builder, LLVMIntULE, distance,
                        constant_of(LLVMInt64Type(), string_at(variable)->size()), "");
      number = LLVMBuildSelect(builder, is_inside, number_of(variable), number, "");
      offset = LLVMBuildSelect(builder, is_inside,
                               LLVMBuildTrunc(builder, distance, LLVMInt32Type(), ""), offset, "");
    }
    return {number, offset};
  }

  std::vector<std::string> strings;

 private:
  Value number_of(Value variable) {
    const auto text = *string_at(variable);
    const auto index = static_cast<std::size_t>(std::ranges::find(strings, text) - strings.begin());
    if (index == strings.size()) {
      strings.push_back(text);
    }
    return constant_of(LLVMInt32Type(), index);
  }

  Values variables_;
};

/// Widens a number to the 64 bits of an item's value.
Value as_item_value(LLVMBuilderRef builder, Value number) {
  switch (LLVMGetTypeKind(LLVMTypeOf(number))) {
    case LLVMIntegerTypeKind:
      return LLVMBuildIntCast2(builder, number, LLVMInt64Type(), /*IsSigned=*/1, "");
    case LLVMPointerTypeKind:
      return LLVMBuildPtrToInt(builder, number, LLVMInt64Type(), "");
    case LLVMHalfTypeKind:
    case LLVMFloatTypeKind:
    case LLVMDoubleTypeKind:
      return LLVMBuildBitCast(builder, LLVMBuildFPCast(builder, number, LLVMDoubleType(), ""),
                              LLVMInt64Type(), "");
    default:
      return constant_of(LLVMInt64Type(), 0);
  }
}

Values lanes_of(LLVMBuilderRef builder, Value argument) {
  if (LLVMGetTypeKind(LLVMTypeOf(argument)) != LLVMVectorTypeKind) {
    return {argument};
  }
  Values lanes(LLVMGetVectorSize(LLVMTypeOf(argument)));
  for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
    lanes[lane] =
        LLVMBuildExtractElement(builder, argument, constant_of(LLVMInt32Type(), lane), "");
  }
  return lanes;
}

void lower_call(Module module, Value call, StringTable& table) {
  auto* const builder = builder_before(call);
  auto* const word = LLVMInt32Type();
  auto* const record_type = global_pointer();
  Values items;
  for (auto* argument : arguments_of(call)) {
    const auto lanes = lanes_of(builder, argument);
    items.insert(items.end(), lanes.begin(), lanes.end());
  }
  // builtins/launch/printf.cl defines these functions.
  auto* const record = build_call(builder, declare(module, "gpx_printf_begin", record_type, {word}),
                                  {constant_of(word, items.size())});
  auto* const put = declare(module, "gpx_printf_put", LLVMVoidType(),
                            {record_type, word, word, word, LLVMInt64Type()});
  for (std::size_t index = 0; index < items.size(); ++index) {
    const auto [string, offset] = table.locate(builder, items[index]);
    build_call(
        builder, put,
        {record, constant_of(word, index), string, offset, as_item_value(builder, items[index])});
  }
  // printf returns -1 if there was no room.
  replace_instruction(call, LLVMBuildSExt(builder, LLVMBuildIsNull(builder, record, ""), word, ""));
}

}  // namespace

std::vector<std::string> lower_printf(Module module) {
  auto* const function = LLVMGetNamedFunction(module, "printf");
  if (function == nullptr || LLVMIsDeclaration(function) == 0) {
    return {};
  }
  StringTable table{module};
  for (auto* call : calls_to(function)) {
    lower_call(module, call, table);
  }
  return table.strings;
}

}  // namespace gpx::clc
