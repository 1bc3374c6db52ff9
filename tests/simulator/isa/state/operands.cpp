#include "operands.hpp"

#include <cstring>

namespace amd_sim {
namespace {

template <class T>
bool flushes_sources(const Wave& wave) {
  return !bit(wave.mode, sizeof(T) == 4 ? 4 : 6);
}

template <class T>
bool flushes_results(const Wave& wave) {
  return !bit(wave.mode, sizeof(T) == 4 ? 5 : 7);
}

U32 selected_part(U32 word, const Operand& operand) {
  const U32 part = field(word, operand.first_bit, operand.width);
  return operand.sign_extend ? static_cast<U32>(sign_extended(part, operand.width)) : part;
}

template <class T>
T uniform_value(const Wave& wave, const Operand& operand) {
  const bool whole = operand.width == 32 || operand.kind == Operand::Kind::real;
  return whole ? read_scalar<T>(wave, operand)
               : from_bits<T>(selected_part(read_scalar<U32>(wave, operand), operand));
}

template <class T>
void read_register(const Wave& wave, const Operand& operand, Lanes<T>& values) {
  const Lanes<U32>& low = wave.vectors[operand.index];
  if constexpr (sizeof(T) == 8) {
    const Lanes<U32>& high = wave.vectors[operand.index + 1];
    for (unsigned lane = 0; lane < wave.size; ++lane) {
      values[lane] = from_bits<T>(joined(low[lane], high[lane]));
    }
  } else if (sizeof(T) == 4 && operand.width == 32) {
    std::memcpy(values.data(), low.data(), sizeof values);
  } else {
    for (unsigned lane = 0; lane < wave.size; ++lane) {
      values[lane] = from_bits<T>(selected_part(low[lane], operand));
    }
  }
}

U32 merged_part(U32 old, U32 value, const Operand& operand) {
  const auto mask = static_cast<U32>(low_bits(operand.width) << operand.first_bit);
  if (operand.rest == Operand::Rest::sign) {
    return static_cast<U32>(sign_extended(value, operand.width)) << operand.first_bit;
  }
  return ((value << operand.first_bit) & mask) |
         (operand.rest == Operand::Rest::keep ? old & ~mask : 0);
}

template <class T>
void write_register(Wave& wave, Operand operand, const Lanes<T>& values) {
  Lanes<U32>& low = wave.vectors[operand.index];
  if constexpr (sizeof(T) == 8) {
    for (const unsigned lane : wave.active()) {
      low[lane] = field(bits_of(values[lane]), 0, 32);
      wave.vectors[operand.index + 1][lane] = field(bits_of(values[lane]), 32, 32);
    }
  } else if (operand.width < 32 || sizeof(T) == 2) {
    operand.width = std::min(operand.width, width_of<T>);
    for (const unsigned lane : wave.active()) {
      low[lane] = merged_part(low[lane], bits_of(values[lane]), operand);
    }
  } else if (wave.exec() == wave.all_lanes()) {
    std::memcpy(low.data(), values.data(), sizeof values);
  } else {
    for (const unsigned lane : wave.active()) {
      low[lane] = bits_of(values[lane]);
    }
  }
}

}  // namespace

template <class T>
Lanes<T> read_unflushed(const Wave& wave, const Operand& operand) {
  Lanes<T> values;  // NOLINT(cppcoreguidelines-pro-type-member-init): clearing would be slow.
  if (operand.is_vector()) {
    read_register(wave, operand, values);
  } else {
    const T uniform = uniform_value<T>(wave, operand);
    for (T& value : values) {
      value = uniform;
    }
  }
  if (operand.absolute || operand.negate) {
    const U64 cleared = operand.absolute ? Format<T>::sign : 0;
    const U64 flipped = operand.negate ? Format<T>::sign : 0;
    for (unsigned lane = 0; lane < wave.size; ++lane) {
      values[lane] = from_bits<T>((bits_of(values[lane]) & ~cleared) ^ flipped);
    }
  }
  return values;
}

template <class T>
Lanes<T> read_lanes(const Wave& wave, const Operand& operand) {
  Lanes<T> values = read_unflushed<T>(wave, operand);
  if (is_real<T> && flushes_sources<T>(wave)) {
    for (const unsigned lane : wave.active()) {
      values[lane] = flushed(values[lane]);
    }
  }
  return values;
}

template <>
Lanes<bool> read_lanes(const Wave& wave, const Operand& operand) {
  Lanes<bool> values{};
  for (const unsigned lane : LaneSet(read_mask(wave, operand))) {
    values[lane] = true;
  }
  return values;
}

template <class T>
void write_lanes(Wave& wave, const Operand& operand, const Lanes<T>& values) {
  if (is_real<T> && flushes_results<T>(wave)) {
    Lanes<T> normal{};
    for (const unsigned lane : wave.active()) {
      normal[lane] = flushed(values[lane]);
    }
    write_register(wave, operand, normal);
  } else {
    write_register(wave, operand, values);
  }
}

// They are compiled once, here, since hundreds of operations call them.
#define AMD_SIM_INSTANTIATE(T)                                   \
  template Lanes<T> read_unflushed(const Wave&, const Operand&); \
  template Lanes<T> read_lanes(const Wave&, const Operand&);     \
  template void write_lanes(Wave&, const Operand&, const Lanes<T>&);
AMD_SIM_INSTANTIATE(U16)
AMD_SIM_INSTANTIATE(I16)
AMD_SIM_INSTANTIATE(F16)
AMD_SIM_INSTANTIATE(U32)
AMD_SIM_INSTANTIATE(I32)
AMD_SIM_INSTANTIATE(F32)
AMD_SIM_INSTANTIATE(U64)
AMD_SIM_INSTANTIATE(I64)
AMD_SIM_INSTANTIATE(F64)
#undef AMD_SIM_INSTANTIATE

}  // namespace amd_sim
