// Branches, calls, waits, messages and the hardware's registers.
#include <atomic>
#include <chrono>
#include <set>

#include "../families.hpp"
#include "../state/operands.hpp"

namespace amd_sim {
namespace {

struct Control {
  Target target;
  U16 immediate;
  std::vector<Operand> operands;
};

using Steer = void (*)(Wave&, const Control&);

void branch_if(bool taken, Wave& wave, const Control& control) {
  if (taken) {
    wave.pc += static_cast<U64>(4 * sign_extended(control.immediate, 16));
  }
}

void swap_pc(Wave& wave, const Control& control) {
  const U64 destination = read_scalar<U64>(wave, control.operands[1]);
  write_scalar(wave, control.operands[0], wave.pc);
  wave.pc = destination;
}

void call(Wave& wave, const Control& control) {
  write_scalar(wave, control.operands[0], wave.pc);
  branch_if(true, wave, control);
}

// The immediate of s_getreg and s_setreg.
struct HardwareField {
  static constexpr unsigned mode = 1;
  static constexpr unsigned gfx9_id = 4;
  static constexpr unsigned memory_bases = 15;
  static constexpr unsigned gfx942_die = 20;
  static constexpr unsigned gfx11_id = 23;

  explicit HardwareField(U16 immediate)
      : id(field(immediate, 0, 6)),
        first(field(immediate, 6, 5)),
        width(field(immediate, 11, 5) + 1) {}

  unsigned id;
  unsigned first;
  unsigned width;
};

U32 hardware_register(const Wave& wave, unsigned id) {
  switch (id) {
    case HardwareField::mode:
      return wave.mode;
    case HardwareField::memory_bases:
      return packed(scratch_aperture >> 48, local_aperture >> 48);
    // Every wave runs on the first compute unit.
    case HardwareField::gfx9_id:
    case HardwareField::gfx942_die:
    case HardwareField::gfx11_id:
      return 0;
    default:
      throw Fault("unknown hardware register");
  }
}

void get_register(Wave& wave, const Control& control) {
  const HardwareField part(control.immediate);
  write_scalar(wave, control.operands[0],
               field(hardware_register(wave, part.id), part.first, part.width));
}

void set_mode_field(Wave& wave, unsigned first, unsigned width, U32 value) {
  const auto mask = static_cast<U32>(low_bits(width) << first);
  wave.set_mode((wave.mode & ~mask) | ((value << first) & mask));
}

void set_register(Wave& wave, const Control& control) {
  const HardwareField part(control.immediate);
  if (part.id != HardwareField::mode) {
    throw Fault("unknown hardware register");
  }
  set_mode_field(wave, part.first, part.width, read_scalar<U32>(wave, control.operands[1]));
}

void send_message(Wave& wave, const Control& control) {
  const bool interrupts = control.immediate == 1;
  const bool frees_registers = control.immediate == 3 && control.target == Target::gfx1100;
  if (interrupts) {
    wave.group->memory().raise_interrupt();
  } else if (!frees_registers) {
    throw Fault("unknown message");
  }
}

// The GPU's clock runs at 100 MHz.
U64 clock_ticks() {
  return static_cast<U64>(std::chrono::steady_clock::now().time_since_epoch() /
                          std::chrono::nanoseconds(10));
}

void read_clock(Wave& wave, const Control& control) {
  write_scalar(wave, control.operands[0], clock_ticks());
}

void ask_message(Wave& wave, const Control& control) {
  const unsigned get_realtime = 0x83;
  if (field(control.immediate, 0, 8) != get_realtime) {
    throw Fault("unknown message");
  }
  read_clock(wave, control);
}

const Named<Steer>& controls() {
  using C = const Control&;
  static const Named<Steer> table = {
      {"s_branch", [](Wave& w, C c) { branch_if(true, w, c); }},
      {"s_cbranch_scc0", [](Wave& w, C c) { branch_if(!w.scc(), w, c); }},
      {"s_cbranch_scc1", [](Wave& w, C c) { branch_if(w.scc(), w, c); }},
      {"s_cbranch_vccz", [](Wave& w, C c) { branch_if(w.mask(sgpr::vcc) == 0, w, c); }},
      {"s_cbranch_vccnz", [](Wave& w, C c) { branch_if(w.mask(sgpr::vcc) != 0, w, c); }},
      {"s_cbranch_execz", [](Wave& w, C c) { branch_if(w.exec() == 0, w, c); }},
      {"s_cbranch_execnz", [](Wave& w, C c) { branch_if(w.exec() != 0, w, c); }},
      {"s_getpc_b64", [](Wave& w, C c) { write_scalar(w, c.operands[0], w.pc); }},
      {"s_setpc_b64", [](Wave& w, C c) { w.pc = read_scalar<U64>(w, c.operands[0]); }},
      {"s_swappc_b64", swap_pc},
      {"s_call_b64", call},
      {"s_endpgm", [](Wave& w, C) { w.state = Wave::State::ended; }},
      {"s_barrier", [](Wave& w, C) { w.state = Wave::State::at_barrier; }},
      {"s_sleep", [](Wave& w, C) { w.state = Wave::State::sleeping; }},
      {"s_trap", [](Wave&, C) { throw Fault("the kernel trapped"); }},
      {"s_getreg_b32", get_register},
      {"s_setreg_b32", set_register},
      {"s_setreg_imm32_b32", set_register},
      {"s_round_mode", [](Wave& w, C c) { set_mode_field(w, 0, 4, c.immediate); }},
      {"s_denorm_mode", [](Wave& w, C c) { set_mode_field(w, 4, 4, c.immediate); }},
      {"s_sendmsg", send_message},
      {"s_sendmsg_rtn_b64", ask_message},
      {"s_memtime", read_clock},
      {"s_memrealtime", read_clock},
  };
  return table;
}

// Every instruction has finished before the next starts, so waits and hints have nothing to do.
bool is_wait_or_hint(std::string_view name) {
  static const std::set<std::string_view> hints = {
      "s_nop",     "v_nop",           "s_clause",     "s_delay_alu",
      "s_setprio", "s_inst_prefetch", "s_icache_inv", "s_set_inst_prefetch_distance"};
  return name.starts_with("s_waitcnt") || hints.contains(name);
}

// There are no caches, but kernels use these as fences towards the host.
bool is_cache_operation(std::string_view name) {
  static const std::set<std::string_view> names = {
      "buffer_wbl2",    "buffer_inv",     "buffer_invl2", "buffer_wbinvl1", "buffer_wbinvl1_vol",
      "buffer_gl0_inv", "buffer_gl1_inv", "s_dcache_wb",  "s_dcache_inv",   "s_gl1_inv"};
  return names.contains(name);
}

}  // namespace

Action bind_control(Statement& statement) {
  if (is_wait_or_hint(statement.name)) {
    statement.modifiers = {};
    return [](Wave&) {};
  }
  if (is_cache_operation(statement.name)) {
    statement.modifiers.ignore({"sc0", "sc1"});
    return [](Wave&) { std::atomic_thread_fence(std::memory_order_seq_cst); };
  }
  const Steer* steer = look_up(controls(), statement.name);
  if (!steer) {
    return {};
  }
  return
      [steer = *steer, control = Control{statement.target, statement.immediate,
                                         statement.operands}](Wave& wave) { steer(wave, control); };
}

}  // namespace amd_sim
