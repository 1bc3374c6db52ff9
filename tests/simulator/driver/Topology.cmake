# Writes what amdkfd shows under /sys/devices/virtual/kfd/kfd/topology, once for each GPU.
# Node 0 is the CPU, and node 1 a GPU with four compute units.

# Each further argument is a line: a name and a decimal number.
function(write_properties path)
  list(JOIN ARGN "\n" lines)
  file(CONFIGURE OUTPUT ${path} CONTENT "${lines}\n")
endfunction()

function(write_topology gpu target_version device_id wave_size simds_per_unit waves_per_simd)
  set(root ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/topology/${gpu})
  write_properties(${root}/generation_id 1)
  write_properties(${root}/system_properties "platform_oem 0" "platform_id 0" "platform_rev 0")

  write_properties(${root}/nodes/0/gpu_id 0)
  write_properties(${root}/nodes/0/properties "cpu_cores_count 1" "simd_count 0"
    "mem_banks_count 1" "caches_count 0" "io_links_count 1" "cpu_core_id_base 0"
    "max_engine_clk_ccompute 2000")
  write_properties(${root}/nodes/0/mem_banks/0/properties "heap_type 0"
    "size_in_bytes 17179869184" "flags 0" "width 64" "mem_clk_max 2000")

  math(EXPR simds "4 * ${simds_per_unit}")
  # Capability 8192 means doorbells of 64 bits. Without copy engines, ROCm 6.3 divides by zero.
  write_properties(${root}/nodes/1/gpu_id 1)
  write_properties(${root}/nodes/1/properties "cpu_cores_count 0" "simd_count ${simds}"
    "mem_banks_count 1" "caches_count 2" "io_links_count 1" "simd_id_base 0"
    "max_waves_per_simd ${waves_per_simd}" "lds_size_in_kb 64" "wave_front_size ${wave_size}"
    "array_count 1" "simd_arrays_per_engine 1" "cu_per_simd_array 4" "simd_per_cu ${simds_per_unit}"
    "max_slots_scratch_cu 32" "gfx_target_version ${target_version}" "vendor_id 4098"
    "device_id ${device_id}" "location_id 768" "domain 0" "drm_render_minor 128"
    "num_sdma_engines 2" "num_cp_queues 24" "num_xcc 1" "max_engine_clk_fcompute 1000"
    "capability 8192")
  # Heap type 1 is memory that the CPU can reach. driver/address_space.hpp has the same size.
  write_properties(${root}/nodes/1/mem_banks/0/properties "heap_type 1"
    "size_in_bytes 8589934592" "flags 0" "width 4096" "mem_clk_max 1000")
  write_properties(${root}/nodes/1/caches/0/properties "processor_id_low 0" "level 1" "size 16"
    "cache_line_size 64" "type 9")
  write_properties(${root}/nodes/1/caches/1/properties "processor_id_low 0" "level 2" "size 1024"
    "cache_line_size 128" "type 9")

  # Type 2 is PCI Express.
  write_properties(${root}/nodes/0/io_links/0/properties "type 2" "node_from 0" "node_to 1"
    "weight 20" "flags 1")
  write_properties(${root}/nodes/1/io_links/0/properties "type 2" "node_from 1" "node_to 0"
    "weight 20" "flags 1")
endfunction()

write_topology(gfx90a 90010 29711 64 4 8)
write_topology(gfx942 90402 29857 64 4 8)
write_topology(gfx1100 110000 29772 32 2 16)
