// Block indices are those of ROCclr's roccounters.cpp and palcounters.cpp; events are those of
// rocprofiler-sdk's counter_defs.yaml, but for CPC_ME1_BUSY and VM_L2_HIT, which are those of
// ROCclr's own test, OCLPerfCounters.cpp.
#include "backends/opencl/counters/tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "src/base/text.hpp"
#include "src/hal/target.hpp"

namespace gpx::opencl::amd {
namespace {

constexpr int none = -1;

/// The columns of the event table.
enum Family { vega, mi100, mi200, mi300, mi350, gfx10, gfx11 };

struct Chip {
  std::string_view prefix;
  Family family;
  std::size_t l2_channels;  ///< Of one die. The runtime adds up the dies.
};

constexpr std::array chips{
    Chip{"gfx900", vega, 16},  Chip{"gfx902", vega, 4},   Chip{"gfx904", vega, 8},
    Chip{"gfx906", vega, 16},  Chip{"gfx909", vega, 2},   Chip{"gfx90c", vega, 4},
    Chip{"gfx908", mi100, 32}, Chip{"gfx90a", mi200, 32}, Chip{"gfx94", mi300, 16},
    Chip{"gfx950", mi350, 16}, Chip{"gfx10", gfx10, 24},  Chip{"gfx11", gfx11, 24}};

struct Block {
  int gfx9 = none;   ///< The index of its first instance.
  int gfx10 = none;  ///< Also that of gfx11.
  int indices = 1;
  std::size_t registers = 0;
  bool shares_registers = false;  ///< Its indices are filters on one block, not instances.
};

constexpr Block grbm{9, 9, 1, 2};
constexpr Block sq{14, 15, 8, 8, true};
constexpr Block ta{23, 24, 16, 2};
constexpr Block tcc{41, none, 16, 4};
constexpr Block tcp{73, 56, 16, 4};
constexpr Block cpc{94, 74, 1, 2};
constexpr Block vm_l2{97, none, 1, 1};
constexpr Block gl2c{none, 108, 24, 4};
constexpr std::array blocks{&grbm, &sq, &ta, &tcc, &tcp, &cpc, &vm_l2, &gl2c};

struct Row {
  const char* name = nullptr;
  const char* portable_name = nullptr;
  const Block* block = nullptr;
  std::array<int, 7> events{};
  std::uint64_t counter = 0;
};

// gfx11 counts instructions in another block, by events that nothing documents.
// clang-format off
constexpr std::array rows{
  //                                                             vega  mi100 mi200 mi300 mi350 gfx10 gfx11
  Row{"SQ_WAVES",              "waves",                  &sq,    {4,    4,    4,    4,    4,    4,    4}},
  Row{"GRBM_COUNT",            "gpu_cycles",             &grbm,  {0,    0,    0,    0,    0,    0,    0}},
  Row{"GRBM_GUI_ACTIVE",       "busy_cycles",            &grbm,  {2,    2,    2,    2,    2,    2,    2}},
  Row{"SQ_INSTS_VALU",         "vector_instructions",    &sq,    {26,   26,   26,   26,   26,   64,   none}},
  Row{"SQ_INSTS_SALU",         "scalar_instructions",    &sq,    {30,   31,   56,   60,   62,   60,   none}},
  Row{"SQ_INSTS_LDS",          "local_instructions",     &sq,    {34,   35,   60,   65,   67,   59,   none}},
  Row{"SQ_LDS_BANK_CONFLICT",  "local_bank_conflicts",   &sq,    {93,   94,   121,  126,  142,  none, none}},
  Row{"SQC_LDS_BANK_CONFLICT", "local_bank_conflicts",   &sq,    {none, none, none, none, none, 285,  none}},
  Row{"TCC_HIT",               "l2_hits",                &tcc,   {20,   17,   17,   17,   21,   none, none}},
  Row{"TCC_MISS",              "l2_misses",              &tcc,   {22,   19,   19,   19,   23,   none, none}},
  Row{"GL2C_HIT",              "l2_hits",                &gl2c,  {none, none, none, none, none, 42,   42}},
  Row{"GL2C_MISS",             "l2_misses",              &gl2c,  {none, none, none, none, none, 43,   43}},
  Row{"CPC_CPC_STAT_BUSY",     "command_processor_busy", &cpc,   {none, none, 25,   25,   25,   none, none}},
  Row{"CPC_ME1_BUSY",          "command_processor_busy", &cpc,   {none, none, none, none, none, 13,   13}},
  Row{"VM_L2_HIT",             "vm_l2_hits",             &vm_l2, {2,    none, none, none, none, none, none}, 1},
  Row{"SQ_BUSY_CYCLES",        "",                       &sq,    {none, none, 3,    3,    3,    3,    3}},
  Row{"SQ_WAVE_CYCLES",        "",                       &sq,    {none, none, 74,   79,   95,   26,   24}},
  Row{"SQ_INSTS_SMEM",         "",                       &sq,    {31,   32,   57,   61,   63,   61,   none}},
  Row{"SQ_INSTS_FLAT",         "",                       &sq,    {32,   33,   58,   62,   64,   57,   none}},
  Row{"SQ_INSTS_VMEM_RD",      "",                       &sq,    {28,   29,   54,   58,   60,   none, none}},
  Row{"SQ_INSTS_VMEM_WR",      "",                       &sq,    {27,   28,   53,   57,   59,   none, none}},
  Row{"TA_TA_BUSY",            "",                       &ta,    {15,   15,   15,   13,   13,   15,   15}}};
// clang-format on

Definition define(const Row& row, const Chip& chip, std::optional<std::size_t> dies) {
  const auto& block = *row.block;
  const auto first = static_cast<std::uint64_t>(chip.family >= gfx10 ? block.gfx10 : block.gfx9);
  const auto event = static_cast<std::uint64_t>(row.events.at(chip.family));
  const auto channels = &block == &tcc || &block == &gl2c ? chip.l2_channels : 1;
  const auto reachable = std::min(channels, static_cast<std::size_t>(block.indices));
  Definition definition{row.name, row.portable_name};
  for (std::uint64_t instance = 0; instance < reachable; ++instance) {
    definition.parts.push_back({first + instance, row.counter, event});
  }
  if (reachable < channels) {
    definition.shortfall =
        fmt::format("AMD's OpenCL reaches {} of the L2's {} channels", reachable, channels);
  } else if (&block == &ta) {
    definition.shortfall = "the first texture unit of each shader array alone";
  } else if (&block == &grbm || &block == &cpc) {
    // These count cycles, which pass on every die at once.
    definition.divisor = dies.value_or(1);
    definition.shortfall = dies ? "" : "a sum over the GPU's dies, whose number gpx does not know";
  }
  return definition;
}

std::optional<Definition> parse_triple(std::string_view name) {
  std::vector<std::uint64_t> numbers;
  for (const auto& field : base::split(name, ':')) {
    const auto number = base::parse_whole_number(field);
    if (!number || *number > UINT32_MAX) {
      return std::nullopt;
    }
    numbers.push_back(*number);
  }
  if (numbers.size() != 3) {
    return std::nullopt;
  }
  return Definition{.name = std::string{name}, .parts = {{numbers[0], numbers[1], numbers[2]}}};
}

}  // namespace

CounterTable::CounterTable(std::string_view architecture, std::size_t compute_units, bool is_pal)
    : architecture_{base::before(architecture, ":")} {
  const auto* chip = std::ranges::find_if(
      chips, [&](const Chip& known) { return architecture_.starts_with(known.prefix); });
  if (chip == chips.end()) {
    return;
  }
  generation_ = 9 + std::max(chip->family - mi350, 0);
  for (const auto& row : rows) {
    if (row.events.at(chip->family) != none && (is_pal || row.block != &gl2c)) {
      definitions_.push_back(define(row, *chip, backend::count_dies(architecture, compute_units)));
    }
  }
}

bool CounterTable::is_known_to_rocr() const {
  return generation_ == 9 || generation_ == 10;
}

std::optional<Definition> CounterTable::find(std::string_view name) const {
  const auto found = std::ranges::find_if(definitions_, [&](const Definition& definition) {
    return !name.empty() && (definition.name == name || definition.portable_name == name);
  });
  return found != definitions_.end() ? *found : parse_triple(name);
}

Bank CounterTable::bank_of(std::uint64_t block) const {
  for (const auto* known : blocks) {
    const auto first = generation_ == 9 ? known->gfx9 : known->gfx10;
    const auto start = static_cast<std::uint64_t>(first);
    if (generation_ != 0 && first != none && block >= start &&
        block - start < static_cast<std::uint64_t>(known->indices)) {
      return {known->shares_registers ? start : block, known->registers};
    }
  }
  return {block, 1};
}

}  // namespace gpx::opencl::amd
