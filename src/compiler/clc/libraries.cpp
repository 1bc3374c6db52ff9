#include <llvm-c/BitReader.h>
#include <llvm-c/Linker.h>

#include <algorithm>
#include <array>
#include <set>
#include <stdexcept>
#include <utility>

#include "src/compiler/clc/passes.hpp"

namespace gpx::clc {
namespace {

/// A library's function takes these from the program. Else it could not be inlined, or would take
/// the program's options away from the function that it is inlined into.
constexpr std::array inherited_settings{
    "approx-func-fp-math", "denormal-fp-math", "denormal-fp-math-f32",    "less-precise-fpmad",
    "no-infs-fp-math",     "no-nans-fp-math",  "no-signed-zeros-fp-math", "no-trapping-math",
    "target-cpu",          "target-features",  "unsafe-fp-math"};

constexpr const char* builtin_mark = "gpx-builtin";

bool is_exported(Value definition) {
  return LLVMGetLinkage(definition) != LLVMInternalLinkage &&
         LLVMGetLinkage(definition) != LLVMPrivateLinkage;
}

class Library {
 public:
  explicit Library(std::string path) : path_{std::move(path)} {}

  /// Returns false, and does nothing, if the module needs none of the library's functions.
  bool link_into(Module module) {
    if (!std::ranges::any_of(functions_of(module),
                             [&](Value wanted) { return supplies(wanted); })) {
      return false;
    }
    auto* const library = loaded();
    for (auto* item : definitions_in(library)) {
      // The linker takes such a definition only if something needs it.
      if (is_exported(item)) {
        LLVMSetLinkage(item, LLVMLinkOnceODRLinkage);
      }
    }
    LLVMSetTarget(library, LLVMGetTarget(module));
    LLVMSetDataLayout(library, LLVMGetDataLayoutStr(module));
    LLVMLinkModules2(module, std::exchange(module_, nullptr));
    return true;
  }

 private:
  bool supplies(Value wanted) {
    if (LLVMIsDeclaration(wanted) == 0 || LLVMGetFirstUse(wanted) == nullptr ||
        LLVMGetIntrinsicID(wanted) != 0) {
      return false;
    }
    if (!names_) {
      names_.emplace();
      for (auto* item : definitions_in(loaded())) {
        if (is_exported(item)) {
          names_->insert(name_of(item));
        }
      }
    }
    return names_->contains(name_of(wanted));
  }

  /// The bodies of functions are read only as they are linked. Linking uses the module up.
  Module loaded() {
    if (module_ == nullptr) {
      LLVMMemoryBufferRef file = nullptr;
      if (char* error = nullptr;
          LLVMCreateMemoryBufferWithContentsOfFile(path_.c_str(), &file, &error) != 0) {
        throw std::runtime_error{"cannot read " + path_ + ": " + error};
      }
      LLVMGetBitcodeModule2(file, &module_);
    }
    return module_;
  }

  std::string path_;
  Module module_ = nullptr;
  std::optional<std::set<std::string>> names_;
};

void inherit_settings(Value function, Value model) {
  for (const std::string key : inherited_settings) {
    if (const auto value = setting_of(model, key)) {
      set_setting(function, key, *value);
    } else {
      remove_setting(function, key);
    }
  }
}

}  // namespace

void link_libraries(Module module, const std::vector<std::string>& paths) {
  const auto own = definitions_in(module);
  const auto model = std::ranges::find_if(own, is_exported);
  if (model == own.end()) {
    return;  // There is no kernel.
  }
  std::vector<Library> libraries{paths.begin(), paths.end()};
  // What one library adds may call any other, so each link starts the search anew.
  while (std::ranges::any_of(libraries, [&](Library& next) { return next.link_into(module); })) {
  }
  const std::set<Value> is_own{own.begin(), own.end()};
  for (auto* item : definitions_in(module)) {
    if (!is_own.contains(item)) {
      make_internal(item);
      if (LLVMIsAFunction(item) != nullptr) {
        inherit_settings(item, *model);
        set_setting(item, builtin_mark, "");
      }
    }
  }
}

bool is_inline_builtin(Value function) {
  return setting_of(function, builtin_mark) &&
         LLVMGetEnumAttributeAtIndex(function, whole_function, attribute_kind("alwaysinline")) !=
             nullptr;
}

}  // namespace gpx::clc
