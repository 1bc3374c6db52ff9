// Makes an operation of the vector ALU from a lambda that says what one lane does.
#pragma once

#include "../signature.hpp"
#include "../state/operands.hpp"

namespace amd_sim {

struct VectorOperands {
  Operand result;
  // Where a carry or a comparison goes.
  Operand mask;
  std::array<Operand, 3> sources;
  bool clamp = false;
  // The output modifier.
  F32 scale = 1;
};

struct VectorOperation {
  void (*run)(Wave&, const VectorOperands&) = nullptr;
  unsigned source_count = 0;
  // In bits, and 0 if the mask is the only result.
  unsigned result_width = 32;
  bool writes_mask = false;
  bool clamps = false;
};

using VectorTable = Named<VectorOperation>;

void add_integer_operations(VectorTable& table);
void add_bit_operations(VectorTable& table);
void add_real_operations(VectorTable& table);
void add_conversions(VectorTable& table);
void add_comparisons(VectorTable& table);

// All of the above.
const VectorTable& vector_operations();

// An integer result before it is cut to T, which the clamp modifier saturates instead.
template <class T>
struct Exact {
  I64 value;
};

// A result, and the lane's bit of the mask.
template <class T>
struct WithCarry {
  T value;
  bool carry;
};

// Applies the output modifier and the clamp, and writes.
template <class T>
void write_reals(Wave& wave, const VectorOperands& operands, Lanes<T>& values) {
  if (operands.scale != 1 || operands.clamp) {
    for (const unsigned lane : wave.active()) {
      const F64 scaled = static_cast<F64>(values[lane]) * operands.scale;
      // The clamp turns a NaN into 0.
      const F64 clamped = scaled > 0 ? std::min(scaled, 1.0) : 0.0;
      values[lane] = static_cast<T>(operands.clamp ? clamped : scaled);
    }
  }
  write_lanes(wave, operands.result, values);
}

// How each kind of result is written.
template <class T>
struct Results {
  static constexpr VectorOperation shape{.result_width = width_of<T>, .clamps = is_real<T>};

  static void write(Wave& wave, const VectorOperands& operands, Lanes<T>& values) {
    if constexpr (is_real<T>) {
      write_reals(wave, operands, values);
    } else {
      write_lanes(wave, operands.result, values);
    }
  }
};

template <class T>
struct Results<Exact<T>> {
  static constexpr VectorOperation shape{.result_width = width_of<T>, .clamps = true};

  static void write(Wave& wave, const VectorOperands& operands, Lanes<Exact<T>>& exact) {
    Lanes<T> values{};
    for (unsigned lane = 0; lane < values.size(); ++lane) {
      values[lane] = static_cast<T>(exact[lane].value);
    }
    for (const unsigned lane : LaneSet(operands.clamp ? wave.exec() : 0)) {
      values[lane] = saturated<T>(exact[lane].value);
    }
    write_lanes(wave, operands.result, values);
  }
};

template <class T>
struct Results<WithCarry<T>> {
  static constexpr VectorOperation shape{.result_width = width_of<T>, .writes_mask = true};

  static void write(Wave& wave, const VectorOperands& operands, Lanes<WithCarry<T>>& results) {
    Lanes<T> values{};
    U64 carries = 0;
    for (const unsigned lane : wave.active()) {
      values[lane] = results[lane].value;
      carries |= U64{results[lane].carry} << lane;
    }
    write_lanes(wave, operands.result, values);
    wave.set_mask(operands.mask.index, carries);
  }
};

template <class F, class... Sources>
void compute_lanes(Wave& wave, const VectorOperands& operands, const Sources&... sources) {
  using Result = Signature<F>::Result;
  Lanes<Result> results;  // NOLINT(cppcoreguidelines-pro-type-member-init): clearing is slow.
  if (wave.exec() == ~U64{0}) {
    // A loop of known length becomes vector code on the host.
    for (unsigned lane = 0; lane < results.size(); ++lane) {
      results[lane] = F{}(sources[lane]...);
    }
  } else {
    results = {};
    for (const unsigned lane : wave.active()) {
      results[lane] = F{}(sources[lane]...);
    }
  }
  Results<Result>::write(wave, operands, results);
}

template <class F, std::size_t... index>
void run_lanewise(Wave& wave, const VectorOperands& operands) {
  compute_lanes<F>(wave, operands,
                   read_lanes<SourceOf<F, index>>(wave, operands.sources[index])...);
}

template <class F>
VectorOperation lanewise(F /*operation*/) {
  VectorOperation operation = Results<typename Signature<F>::Result>::shape;
  operation.source_count = Signature<F>::arity;
  operation.run = []<std::size_t... index>(std::index_sequence<index...>) {
    return &run_lanewise<F, index...>;
  }(std::make_index_sequence<Signature<F>::arity>{});
  return operation;
}

}  // namespace amd_sim
