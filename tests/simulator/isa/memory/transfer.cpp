#include "transfer.hpp"

#include <cstring>

namespace amd_sim {
namespace {

// Each copy has a fixed size, so that the host sees an aligned word or pair change at once.
template <unsigned words>
void load_words(Wave& wave, const Places& places, unsigned first_register) {
  for (const unsigned lane : wave.active()) {
    std::array<U32, words> data{};
    if (places[lane]) {
      std::memcpy(data.data(), places[lane], sizeof data);
    }
    for (unsigned word = 0; word < words; ++word) {
      wave.vectors[first_register + word][lane] = data[word];
    }
  }
}

template <unsigned words>
void store_words(const Wave& wave, const Places& places, unsigned first_register) {
  for (const unsigned lane : wave.active()) {
    std::array<U32, words> data{};
    for (unsigned word = 0; word < words; ++word) {
      data[word] = wave.vectors[first_register + word][lane];
    }
    if (places[lane]) {
      std::memcpy(places[lane], data.data(), sizeof data);
    }
  }
}

U32 placed(U32 old, U32 value, Transfer::Part part) {
  if (part == Transfer::Part::whole) {
    return value;
  }
  return part == Transfer::Part::low_half ? (old & 0xffff0000) | (value & 0xffff)
                                          : (old & 0xffff) | value << 16;
}

template <class T>
void load_narrow(Wave& wave, const Transfer& transfer, const Places& places, Lanes<U32>& values) {
  for (const unsigned lane : wave.active()) {
    T data = 0;
    if (places[lane]) {
      std::memcpy(&data, places[lane], sizeof data);
    }
    const U32 value =
        transfer.is_signed ? static_cast<U32>(sign_extended(data, width_of<T>)) : U32{data};
    values[lane] = placed(values[lane], value, transfer.part);
  }
}

template <class T>
void store_narrow(const Wave& wave, const Transfer& transfer, const Places& places,
                  const Lanes<U32>& values) {
  const unsigned shift = transfer.part == Transfer::Part::high_half ? 16 : 0;
  for (const unsigned lane : wave.active()) {
    const auto data = static_cast<T>(values[lane] >> shift);
    if (places[lane]) {
      std::memcpy(places[lane], &data, sizeof data);
    }
  }
}

}  // namespace

std::optional<Transfer> parse_transfer(std::string suffix) {
  static const Named<Transfer> widths = {
      {"byte", {1}},         {"ubyte", {1}},    {"sbyte", {1, true}}, {"b8", {1}},
      {"u8", {1}},           {"i8", {1, true}}, {"short", {2}},       {"ushort", {2}},
      {"sshort", {2, true}}, {"b16", {2}},      {"u16", {2}},         {"i16", {2, true}},
      {"dword", {4}},        {"b32", {4}},      {"dwordx2", {8}},     {"b64", {8}},
      {"dwordx3", {12}},     {"b96", {12}},     {"dwordx4", {16}},    {"b128", {16}}};
  Transfer::Part part = Transfer::Part::whole;
  if (remove_part(suffix, "_d16_hi") || remove_part(suffix, "d16_hi_")) {
    part = Transfer::Part::high_half;
  } else if (remove_part(suffix, "_d16") || remove_part(suffix, "d16_")) {
    part = Transfer::Part::low_half;
  }
  const Transfer* width = look_up(widths, suffix);
  if (!width) {
    return std::nullopt;
  }
  return Transfer{width->bytes, width->is_signed, part};
}

void load(Wave& wave, const Transfer& transfer, const Places& places, unsigned first_register) {
  static constexpr std::array by_words = {load_words<1>, load_words<2>, load_words<3>,
                                          load_words<4>};
  if (transfer.bytes == 1) {
    load_narrow<U8>(wave, transfer, places, wave.vectors[first_register]);
  } else if (transfer.bytes == 2) {
    load_narrow<U16>(wave, transfer, places, wave.vectors[first_register]);
  } else {
    by_words[transfer.bytes / 4 - 1](wave, places, first_register);
  }
}

void store(const Wave& wave, const Transfer& transfer, const Places& places,
           unsigned first_register) {
  static constexpr std::array by_words = {store_words<1>, store_words<2>, store_words<3>,
                                          store_words<4>};
  if (transfer.bytes == 1) {
    store_narrow<U8>(wave, transfer, places, wave.vectors[first_register]);
  } else if (transfer.bytes == 2) {
    store_narrow<U16>(wave, transfer, places, wave.vectors[first_register]);
  } else {
    by_words[transfer.bytes / 4 - 1](wave, places, first_register);
  }
}

void ignore_cache_policy(Modifiers& modifiers) {
  modifiers.ignore({"glc", "slc", "dlc", "scc", "sc0", "sc1", "nt"});
}

}  // namespace amd_sim
