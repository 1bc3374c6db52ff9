// The CRC-32 of each record, four bits at a time from a table.

__constant uint remainders[16] = {
    0x00000000, 0x1db71064, 0x3b6e20c8, 0x26d930ac, 0x76dc4190, 0x6b6b51f4, 0x4db26158, 0x5005713c,
    0xedb88320, 0xf00f9344, 0xd6d6a3e8, 0xcb61b38c, 0x9b64c2b0, 0x86d3d2d4, 0xa00ae278, 0xbdbdf21c};

__kernel void crc32(__global const uchar* records, __global uint* checksums, uint length) {
  __global const uchar* record = records + get_global_id(0) * length;
  uint crc = 0xffffffff;
  for (uint i = 0; i < length; i++) {
    crc ^= record[i];
    crc = (crc >> 4) ^ remainders[crc & 15];
    crc = (crc >> 4) ^ remainders[crc & 15];
  }
  checksums[get_global_id(0)] = ~crc;
}
