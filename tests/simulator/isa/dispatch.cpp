#include "dispatch.hpp"

#include <algorithm>
#include <atomic>
#include <optional>
#include <span>
#include <thread>

#include "decode/code.hpp"
#include "state/launch.hpp"

namespace amd_sim {
namespace {

// Waves take turns, so that one which spins cannot starve the one that it waits for.
constexpr U64 instructions_in_a_turn = 1 << 14;

std::atomic<U64> code_generation = 0;

// Each thread decodes for itself, so that running needs no lock.
Code& decoded_code(Target target) {
  thread_local std::optional<Code> code;
  thread_local U64 generation = 0;
  const U64 current = code_generation;
  if (!code || code->target() != target || generation != current) {
    code.emplace(target);
    generation = current;
  }
  return *code;
}

U64 run_group(Code& code, std::span<Wave> waves) {
  const auto any_is = [&](Wave::State state) {
    return std::ranges::find(waves, state, &Wave::state) != waves.end();
  };
  const auto wake = [&](Wave::State state) {
    for (Wave& wave : waves) {
      wave.state = wave.state == state ? Wave::State::running : wave.state;
    }
  };
  U64 executed = 0;
  while (any_is(Wave::State::running)) {
    for (Wave& wave : waves) {
      if (wave.state == Wave::State::running) {
        executed += code.run(wave, instructions_in_a_turn);
      }
    }
    if (any_is(Wave::State::sleeping)) {
      std::this_thread::yield();
      wake(Wave::State::sleeping);
    } else if (!any_is(Wave::State::running)) {
      // A barrier does not wait for waves that have ended.
      wake(Wave::State::at_barrier);
    }
  }
  return executed;
}

}  // namespace

std::uint64_t run_dispatch(Target target, Memory& memory, const Dispatch& dispatch) {
  const Launch launch(target, memory, dispatch);
  Code& code = decoded_code(target);
  // The compiler widens an aligned load to 16 bytes, since hardware allocates in larger pieces.
  Group group(memory, (dispatch.packet.group_segment_size + 15) / 16 * 16);
  // A wave's registers are too large to allocate for each dispatch.
  thread_local std::vector<Wave> waves;
  waves.resize(std::max<std::size_t>(waves.size(), launch.wave_count({0, 0, 0})));

  const auto [width, height, depth] = launch.group_counts();
  U64 executed = 0;
  for (U64 index = 0; index < U64{width} * height * depth; ++index) {
    const Extent id = {static_cast<U32>(index % width), static_cast<U32>(index / width % height),
                       static_cast<U32>(index / width / height)};
    const unsigned count = launch.wave_count(id);
    group.spoil_local_memory();
    for (unsigned wave = 0; wave < count; ++wave) {
      waves[wave].group = &group;
      launch.start(waves[wave], id, wave);
    }
    executed += run_group(code, std::span(waves).first(count));
  }
  return executed;
}

void forget_decoded_code() {
  ++code_generation;
}

}  // namespace amd_sim
