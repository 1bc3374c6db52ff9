// Reads and writes operands as the type that an operation wants.
#pragma once

#include "../decode/statement.hpp"
#include "wave.hpp"

namespace amd_sim {

// A scalar register or a constant, without its modifiers.
template <class T>
T read_scalar(const Wave& wave, const Operand& operand) {
  if (operand.kind == Operand::Kind::scalar) {
    return from_bits<T>(sizeof(T) == 8 ? wave.pair(operand.index) : wave.scalars[operand.index]);
  }
  if (operand.kind == Operand::Kind::real) {
    if constexpr (sizeof(T) == 8) {
      return std::bit_cast<T>(operand.real);
    } else if constexpr (sizeof(T) == 4) {
      return std::bit_cast<T>(static_cast<F32>(operand.real));
    } else {
      return std::bit_cast<T>(static_cast<F16>(operand.real));
    }
  }
  const auto bits = static_cast<U64>(operand.integer);
  if (operand.kind == Operand::Kind::literal && bits >> 32 == 0) {
    // A literal is the high half of a double, and the low half of an integer.
    if constexpr (std::is_same_v<T, F64>) {
      return from_bits<T>(bits << 32);
    } else if constexpr (std::is_same_v<T, I64>) {
      return sign_extended(bits, 32);
    }
  }
  return from_bits<T>(bits);
}

template <class T>
void write_scalar(Wave& wave, const Operand& operand, T value) {
  if constexpr (sizeof(T) == 8) {
    wave.set_pair(operand.index, bits_of(value));
  } else {
    wave.scalars[operand.index] = bits_of(value);
  }
}

inline U64 read_mask(const Wave& wave, const Operand& operand) {
  return read_scalar<U64>(wave, operand) & wave.all_lanes();
}

// Each lane's value, after the operand's modifiers, and whatever the denormal mode.
template <class T>
Lanes<T> read_unflushed(const Wave& wave, const Operand& operand);

// The same, with denormals as the wave's mode wants them. A bool is the lane's bit of a mask.
template <class T>
Lanes<T> read_lanes(const Wave& wave, const Operand& operand);
template <>
Lanes<bool> read_lanes(const Wave& wave, const Operand& operand);

// Writes the active lanes, with denormals as the wave's mode wants them.
template <class T>
void write_lanes(Wave& wave, const Operand& operand, const Lanes<T>& values);

}  // namespace amd_sim
