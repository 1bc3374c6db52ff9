// Loads, stores and atomics in global, flat, scratch and buffer memory.
#include "../families.hpp"
#include "../state/operands.hpp"
#include "atomics.hpp"
#include "transfer.hpp"

namespace amd_sim {
namespace {

struct Address {
  Operand vector;
  Operand scalar;
  U64 offset = 0;
  // Only buffers have these.
  Operand resource;
  bool has_index = false;
  bool has_offset = false;
};

using Locate = Places (*)(Wave&, const Address&, unsigned bytes);

// With a scalar base, the vector register is an offset of 32 bits.
Places locate_global(Wave& wave, const Address& address, unsigned bytes) {
  const bool has_base = address.scalar.is_register();
  const U64 base = read_scalar<U64>(wave, address.scalar) + address.offset;
  const Lanes<U32>& low = wave.vectors[address.vector.index];
  const Lanes<U32>& high = wave.vectors[address.vector.index + 1];
  Places places{};
  for (const unsigned lane : wave.active()) {
    places[lane] = wave.group->global(base + joined(low[lane], has_base ? 0 : high[lane]), bytes);
  }
  return places;
}

Places locate_flat(Wave& wave, const Address& address, unsigned bytes) {
  const Lanes<U64> bases = read_lanes<U64>(wave, address.vector);
  Places places{};
  for (const unsigned lane : wave.active()) {
    const U64 at = bases[lane] + address.offset;
    if (at - local_aperture < aperture_size) {
      places[lane] = wave.group->local(at - local_aperture, bytes);
    } else if (at - scratch_aperture < aperture_size) {
      places[lane] = wave.scratch(lane, at - scratch_aperture, bytes);
    } else {
      places[lane] = wave.group->global(at, bytes);
    }
  }
  return places;
}

Places scratch_places(Wave& wave, const Operand& vector, U64 base, unsigned bytes) {
  const Lanes<U32> offsets = read_lanes<U32>(wave, vector);
  Places places{};
  for (const unsigned lane : wave.active()) {
    places[lane] = wave.scratch(lane, static_cast<U32>(base + offsets[lane]), bytes);
  }
  return places;
}

Places locate_scratch(Wave& wave, const Address& address, unsigned bytes) {
  return scratch_places(wave, address.vector,
                        read_scalar<U32>(wave, address.scalar) + address.offset, bytes);
}

Places locate_buffer(Wave& wave, const Address& address, unsigned bytes) {
  const U32* resource = &wave.scalars[address.resource.index];
  const U64 base =
      joined(resource[0], field(resource[1], 0, 16)) + read_scalar<U32>(wave, address.scalar);
  if (const bool adds_lane = bit(resource[3], 23); adds_lane) {
    // This is scratch, where a scalar offset counts the bytes of all lanes.
    return scratch_places(wave, address.vector, base / wave.size + address.offset, bytes);
  }
  const U64 stride = field(resource[1], 16, 14);
  const U32 records = resource[2];
  Places places{};
  for (const unsigned lane : wave.active()) {
    unsigned next = address.vector.index;
    const U32 index = address.has_index ? wave.vectors[next++][lane] : 0;
    const U64 offset = address.offset + (address.has_offset ? wave.vectors[next][lane] : 0);
    if (stride == 0 ? offset + bytes <= records : index < records) {
      places[lane] = wave.group->global(base + index * stride + offset, bytes);
    }
  }
  return places;
}

enum class Access : U8 { load, store, atomic };

struct Layout {
  Address address;
  Operand data;
  Operand result = Operand::vector(vgpr::spare_result);
};

// data, vector address, resource, scalar offset. An atomic returns its result in the data.
Layout take_buffer_layout(Statement& statement) {
  statement.require_operands(4);
  const std::vector<Operand>& operands = statement.operands;
  Modifiers& modifiers = statement.modifiers;
  Layout layout{.address = {.vector = operands[1],
                            .scalar = operands[3],
                            .resource = operands[2],
                            .has_index = modifiers.take_flag("idxen"),
                            .has_offset = modifiers.take_flag("offen")},
                .data = operands[0]};
  if (modifiers.take_flag("glc") || modifiers.take_flag("sc0") ||
      statement.name.starts_with("buffer_load")) {
    layout.result = layout.data;
  }
  return layout;
}

// [result], vector address, [data], [scalar address].
Layout take_flat_layout(Statement& statement, Access access) {
  const bool has_scalar = !statement.name.starts_with("flat");
  const bool has_data = access != Access::load;
  const std::size_t sources = 1 + unsigned{has_data} + unsigned{has_scalar};
  const bool has_result = access == Access::load || statement.operands.size() > sources;
  statement.require_operands(sources + unsigned{has_result});
  auto next = statement.operands.begin();
  Layout layout;
  layout.result = has_result ? *next++ : layout.result;
  layout.address.vector = *next++;
  layout.data = has_data ? *next++ : Operand{};
  layout.address.scalar = has_scalar ? *next : Operand{};
  return layout;
}

Layout take_layout(Statement& statement, Access access) {
  Layout layout = statement.name.starts_with("buffer") ? take_buffer_layout(statement)
                                                       : take_flat_layout(statement, access);
  layout.address.offset = static_cast<U64>(statement.modifiers.take_number("offset").value_or(0));
  ignore_cache_policy(statement.modifiers);
  return layout;
}

Action bind_transfer(Statement& statement, Locate locate, Access access, Transfer transfer) {
  const Layout layout = take_layout(statement, access);
  if (access == Access::load) {
    return [=](Wave& wave) {
      load(wave, transfer, locate(wave, layout.address, transfer.bytes), layout.result.index);
    };
  }
  return [=](Wave& wave) {
    store(wave, transfer, locate(wave, layout.address, transfer.bytes), layout.data.index);
  };
}

Action bind_atomic(Statement& statement, Locate locate, AtomicOperation operation) {
  const Layout layout = take_layout(statement, Access::atomic);
  const AtomicRegisters registers{layout.data.index, layout.data.index + operation.bytes / 4,
                                  layout.result.index};
  return [=](Wave& wave) {
    run_atomic(wave, operation, locate(wave, layout.address, operation.bytes), registers);
  };
}

}  // namespace

Action bind_vector_memory(Statement& statement) {
  static const Named<Locate> spaces = {{"global", locate_global},
                                       {"flat", locate_flat},
                                       {"scratch", locate_scratch},
                                       {"buffer", locate_buffer}};
  std::string_view name = statement.name;
  const std::string_view space = name.substr(0, name.find('_'));
  const Locate* locate = look_up(spaces, space);
  if (!locate) {
    return {};
  }
  name.remove_prefix(space.size());
  if (remove_prefix(name, "_atomic_")) {
    const auto operation = parse_atomic(name);
    return operation ? bind_atomic(statement, *locate, *operation) : Action{};
  }
  const bool loads = remove_prefix(name, "_load_");
  const auto transfer =
      loads || remove_prefix(name, "_store_") ? parse_transfer(std::string(name)) : std::nullopt;
  if (!transfer) {
    return {};
  }
  return bind_transfer(statement, *locate, loads ? Access::load : Access::store, *transfer);
}

}  // namespace amd_sim
