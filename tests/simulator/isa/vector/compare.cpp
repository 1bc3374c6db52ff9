// Comparisons of the vector ALU. Inactive lanes give 0, and v_cmpx also writes EXEC.
#include "operation.hpp"

namespace amd_sim {
namespace {

// A comparison is the set of the outcomes that it accepts, and its opcode's low bits are that set.
constexpr unsigned less = 1;
constexpr unsigned equal = 2;
constexpr unsigned greater = 4;
constexpr unsigned unordered = 8;

struct Outcomes {
  U64 less = 0;
  U64 equal = 0;
  U64 greater = 0;
};

template <class T>
Outcomes compare(const Wave& wave, const VectorOperands& operands) {
  const Lanes<T> a = read_lanes<T>(wave, operands.sources[0]);
  const Lanes<T> b = read_lanes<T>(wave, operands.sources[1]);
  Outcomes outcomes;
  for (const unsigned lane : wave.active()) {
    outcomes.less |= U64{a[lane] < b[lane]} << lane;
    outcomes.equal |= U64{a[lane] == b[lane]} << lane;
    outcomes.greater |= U64{a[lane] > b[lane]} << lane;
  }
  return outcomes;
}

U64 accepted_lanes(const Outcomes& outcomes, unsigned accepted) {
  const auto if_accepted = [&](unsigned outcome, U64 lanes) {
    return (accepted & outcome) != 0 ? lanes : 0;
  };
  return if_accepted(less, outcomes.less) | if_accepted(equal, outcomes.equal) |
         if_accepted(greater, outcomes.greater) |
         if_accepted(unordered, ~(outcomes.less | outcomes.equal | outcomes.greater));
}

// The bits are: signalling and quiet NaN, then from -infinity through the zeros to +infinity.
template <class T>
unsigned class_of(T value) {
  const U64 bits = bits_of(value);
  if (is_nan(value)) {
    return (bits & Format<T>::quiet) != 0 ? 1 : 0;
  }
  const U64 magnitude = bits & ~Format<T>::sign;
  const unsigned rank = unsigned{magnitude != 0} + unsigned{magnitude > Format<T>::fraction} +
                        unsigned{magnitude == Format<T>::exponent};
  return (bits & Format<T>::sign) != 0 ? 5 - rank : 6 + rank;
}

template <class T>
U64 lanes_in_class(const Wave& wave, const VectorOperands& operands) {
  const Lanes<T> values = read_unflushed<T>(wave, operands.sources[0]);
  const Lanes<U32> classes = read_lanes<U32>(wave, operands.sources[1]);
  U64 lanes = 0;
  for (const unsigned lane : wave.active()) {
    lanes |= U64{bit(classes[lane], class_of(values[lane]))} << lane;
  }
  return lanes;
}

template <class T, unsigned accepted>
U64 lanes_in_order(const Wave& wave, const VectorOperands& operands) {
  return accepted_lanes(compare<T>(wave, operands), accepted) & wave.exec();
}

template <auto test, bool writes_exec>
void run_test(Wave& wave, const VectorOperands& operands) {
  const U64 lanes = test(wave, operands);
  wave.set_mask(operands.mask.index, lanes);
  if (writes_exec) {
    wave.set_mask(sgpr::exec, lanes);
  }
}

void add_pair(VectorTable& table, const std::string& name, decltype(VectorOperation::run) plain,
              decltype(VectorOperation::run) with_exec) {
  table["v_cmp_" + name] = {plain, 2, 0, true};
  table["v_cmpx_" + name] = {with_exec, 2, 0, true};
}

template <auto test>
void add_test(VectorTable& table, const std::string& name) {
  add_pair(table, name, run_test<test, false>, run_test<test, true>);
}

template <class T>
void add_tests(VectorTable& table, const std::string& type) {
  static constexpr std::array<const char*, 16> real_names = {
      "f", "lt",  "eq",  "le",  "gt",  "lg",  "ge",  "o",
      "u", "nge", "nlg", "ngt", "nle", "neq", "nlt", "tru"};
  static constexpr std::array<const char*, 8> integer_names = {"f",  "lt", "eq", "le",
                                                               "gt", "ne", "ge", "t"};
  const auto add_all = [&]<unsigned... accepted>(const auto& names,
                                                 std::integer_sequence<unsigned, accepted...>) {
    (add_test<lanes_in_order<T, accepted>>(table, names[accepted] + type), ...);
  };
  if constexpr (is_real<T>) {
    add_all(real_names, std::make_integer_sequence<unsigned, real_names.size()>{});
    add_test<lanes_in_class<T>>(table, "class" + type);
  } else {
    add_all(integer_names, std::make_integer_sequence<unsigned, integer_names.size()>{});
  }
}

}  // namespace

void add_comparisons(VectorTable& table) {
  add_tests<U16>(table, "_u16");
  add_tests<I16>(table, "_i16");
  add_tests<F16>(table, "_f16");
  add_tests<U32>(table, "_u32");
  add_tests<I32>(table, "_i32");
  add_tests<F32>(table, "_f32");
  add_tests<U64>(table, "_u64");
  add_tests<I64>(table, "_i64");
  add_tests<F64>(table, "_f64");
}

}  // namespace amd_sim
