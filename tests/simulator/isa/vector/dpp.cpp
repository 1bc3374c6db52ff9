#include "dpp.hpp"

#include <utility>

namespace amd_sim {
namespace {

constexpr int outside = -1;

// A row is 16 lanes.
int in_row(int lane, int position) {
  return position >= 0 && position < 16 ? (lane & ~15) + position : outside;
}

int row_broadcast(int lane, int last) {
  if (last == 15) {
    return lane >= 16 ? (lane & ~15) - 1 : outside;
  }
  return lane >= 32 ? 31 : outside;
}

std::optional<Lanes<int>> take_pattern(Modifiers& modifiers) {
  static const Named<int (*)(int lane, int n)> patterns = {
      {"row_shl", [](int lane, int n) { return in_row(lane, lane % 16 + n); }},
      {"row_shr", [](int lane, int n) { return in_row(lane, lane % 16 - n); }},
      {"row_ror", [](int lane, int n) { return in_row(lane, (lane - n) & 15); }},
      {"row_share", in_row},
      {"row_newbcast", in_row},
      {"row_xmask", [](int lane, int n) { return lane ^ n; }},
      {"row_mirror", [](int lane, int) { return lane ^ 15; }},
      {"row_half_mirror", [](int lane, int) { return lane ^ 7; }},
      {"row_bcast", row_broadcast},
      {"wave_shl", [](int lane, int) { return lane < 63 ? lane + 1 : outside; }},
      {"wave_shr", [](int lane, int) { return lane > 0 ? lane - 1 : outside; }},
      {"wave_rol", [](int lane, int) { return (lane + 1) & 63; }},
      {"wave_ror", [](int lane, int) { return (lane - 1) & 63; }},
  };
  Lanes<int> from{};
  for (const auto& [name, pattern] : patterns) {
    if (const auto amount = modifiers.take(name)) {
      for (unsigned lane = 0; lane < from.size(); ++lane) {
        from[lane] = pattern(static_cast<int>(lane), amount->empty() ? 0 : std::stoi(*amount));
      }
      return from;
    }
  }
  for (const std::string_view name : {"quad_perm", "dpp8"}) {
    if (const std::vector<unsigned> picks = modifiers.take_list(name); !picks.empty()) {
      for (unsigned lane = 0; lane < from.size(); ++lane) {
        const std::size_t position = lane % picks.size();
        from[lane] = static_cast<int>(lane - position + picks[position]);
      }
      return from;
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Dpp> take_dpp(Statement& statement, Operand& source) {
  Modifiers& modifiers = statement.modifiers;
  // with_dpp restores EXEC, so for an instruction that writes it the modifiers stay unknown.
  const auto from = statement.name.starts_with("v_cmpx") ? std::nullopt : take_pattern(modifiers);
  if (!from) {
    return std::nullopt;
  }
  Dpp dpp{.source = source, .from = *from};
  const std::optional<I64> row_mask = modifiers.take_number("row_mask");
  const auto rows = static_cast<U64>(row_mask.value_or(15));
  const auto banks = static_cast<U64>(modifiers.take_number("bank_mask").value_or(15));
  for (unsigned lane = 0; lane < 64; ++lane) {
    dpp.enabled |= U64{bit(rows, lane / 16) && bit(banks, lane / 4 % 4)} << lane;
  }
  // DPP8, which has no masks, reads 0 from an inactive lane.
  dpp.reads_zero = modifiers.take_flag("bound_ctrl") || !row_mask;
  dpp.reads_inactive = modifiers.take_flag("fi");
  source.index = vgpr::spare_source;
  return dpp;
}

Action with_dpp(const Dpp& dpp, Action action) {
  return [dpp, action = std::move(action)](Wave& wave) {
    const U64 exec = wave.exec();
    U64 writers = exec & dpp.enabled;
    for (const unsigned lane : LaneSet(writers)) {
      const auto from = static_cast<unsigned>(dpp.from[lane]);
      const bool valid = from < wave.size && (dpp.reads_inactive || bit(exec, from));
      for (unsigned word = 0; word < dpp.source.count; ++word) {
        wave.vectors[vgpr::spare_source + word][lane] =
            valid ? wave.vectors[dpp.source.index + word][from] : 0;
      }
      if (!valid && !dpp.reads_zero) {
        writers &= ~(U64{1} << lane);
      }
    }
    wave.set_mask(sgpr::exec, writers);
    action(wave);
    wave.set_mask(sgpr::exec, exec);
  };
}

}  // namespace amd_sim
