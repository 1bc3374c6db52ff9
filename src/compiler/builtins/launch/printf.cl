// What gpx-clc turns a call of printf into. Mirrors src/hal/printf_record.hpp.
typedef struct {
  uint string;
  uint offset_in_string;
  ulong value;
} Item;

enum { capacity = 1 << 19 };

// The count is in the device's memory, since not every bus carries atomics. The items are the
// host's.
global ulong* gpx_hidden_printf_count(void) __attribute__((const));
global Item* gpx_hidden_printf_items(void) __attribute__((const));

// Returns room for `count` items, or null.
global Item* gpx_printf_begin(uint count) {
  global Item* items = gpx_hidden_printf_items();
  const ulong start = __sync_fetch_and_add(gpx_hidden_printf_count(), count + 1UL);
  if (start + count + 1 > capacity) {
    items[capacity].value = 1;
    return 0;
  }
  items[start].value = count;
  return items + start + 1;
}

void gpx_printf_put(global Item* record, uint index, uint string, uint offset, ulong value) {
  if (record != 0) {
    record[index] = (Item){string, offset, value};
  }
}
