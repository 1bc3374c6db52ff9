#include "atomics.hpp"

#include <atomic>
#include <cmath>

#include "../signature.hpp"

namespace amd_sim {
namespace {

template <class F>
AtomicOperation updating(F /*operation*/) {
  using T = Signature<F>::Result;
  return {sizeof(T), [](U64 old, U64 data, [[maybe_unused]] U64 second) -> U64 {
            if constexpr (Signature<F>::arity == 2) {
              return bits_of(F{}(from_bits<T>(old), from_bits<T>(data)));
            } else {
              return bits_of(F{}(from_bits<T>(old), from_bits<T>(data), from_bits<T>(second)));
            }
          }};
}

// gfx9's global instructions have names of their own, which end in `gfx9_suffix`.
template <class U, class I, class F>
void add_atomics(Named<AtomicOperation>& table, const std::string& gfx9_suffix) {
  const auto add = [&](const char* name, const char* gfx9_name, AtomicOperation operation) {
    table.emplace(name + std::to_string(width_of<U>), operation);
    if (gfx9_name) {
      table.emplace(gfx9_name + gfx9_suffix, operation);
    }
  };
  add("swap_b", "swap", updating([](U, U data) { return data; }));
  add("cmpswap_b", "cmpswap",
      updating([](U old, U data, U expected) { return old == expected ? data : old; }));
  add("add_u", "add", updating([](U old, U data) { return old + data; }));
  add("sub_u", "sub", updating([](U old, U data) { return old - data; }));
  add("rsub_u", nullptr, updating([](U old, U data) { return data - old; }));
  add("min_u", "umin", updating([](U old, U data) { return std::min(old, data); }));
  add("max_u", "umax", updating([](U old, U data) { return std::max(old, data); }));
  add("min_i", "smin", updating([](I old, I data) { return std::min(old, data); }));
  add("max_i", "smax", updating([](I old, I data) { return std::max(old, data); }));
  add("and_b", "and", updating([](U old, U data) { return old & data; }));
  add("or_b", "or", updating([](U old, U data) { return old | data; }));
  add("xor_b", "xor", updating([](U old, U data) { return old ^ data; }));
  add("inc_u", "inc", updating([](U old, U top) { return old >= top ? 0 : old + 1; }));
  add("dec_u", "dec", updating([](U old, U top) { return old == 0 || old > top ? top : old - 1; }));
  add("add_f", nullptr, updating([](F old, F data) { return old + data; }));
  add("min_f", nullptr, updating([](F old, F data) { return std::fmin(old, data); }));
  add("max_f", nullptr, updating([](F old, F data) { return std::fmax(old, data); }));
}

template <class T>
U64 update_atomically(std::byte* place, const AtomicOperation& operation, U64 data, U64 second) {
  if (reinterpret_cast<std::uintptr_t>(place) % sizeof(T) != 0) {
    throw Fault("misaligned atomic access");
  }
  const std::atomic_ref<T> cell(*reinterpret_cast<T*>(place));
  T old = cell.load();
  while (!cell.compare_exchange_weak(old, static_cast<T>(operation.update(old, data, second)))) {
  }
  return old;
}

}  // namespace

std::optional<AtomicOperation> parse_atomic(std::string_view suffix) {
  static const Named<AtomicOperation> table = [] {
    Named<AtomicOperation> operations;
    add_atomics<U32, I32, F32>(operations, "");
    add_atomics<U64, I64, F64>(operations, "_x2");
    return operations;
  }();
  const AtomicOperation* operation = look_up(table, suffix);
  return operation ? std::optional(*operation) : std::nullopt;
}

void run_atomic(Wave& wave, const AtomicOperation& operation, const Places& places,
                const AtomicRegisters& registers) {
  const auto update = operation.bytes == 8 ? update_atomically<U64> : update_atomically<U32>;
  for (const unsigned lane : wave.active()) {
    const auto pair = [&](unsigned first) {
      return joined(wave.vectors[first][lane], wave.vectors[first + 1][lane]);
    };
    const U64 old =
        places[lane] ? update(places[lane], operation, pair(registers.data), pair(registers.second))
                     : 0;
    for (unsigned word = 0; word < operation.bytes / 4; ++word) {
      wave.vectors[registers.result + word][lane] = field(old, 32 * word, 32);
    }
  }
}

}  // namespace amd_sim
