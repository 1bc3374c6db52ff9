// An operation is a lambda whose parameter types say how its operands are read.
#pragma once

#include <tuple>
#include <utility>

namespace amd_sim {

template <class Method>
struct MethodSignature;

template <class Class, class R, class... Parameters>
struct MethodSignature<R (Class::*)(Parameters...) const> {
  using Result = R;
  static constexpr std::size_t arity = sizeof...(Parameters);
  template <std::size_t index>
  using Source = std::tuple_element_t<index, std::tuple<Parameters...>>;
};

template <class Lambda>
using Signature = MethodSignature<decltype(&Lambda::operator())>;

template <class Lambda, std::size_t index>
using SourceOf = Signature<Lambda>::template Source<index>;

}  // namespace amd_sim
