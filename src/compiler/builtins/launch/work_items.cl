// The work-item functions. HIP allows fewer than 2^32 work-items in a dimension, so all but the
// global offset is reckoned in 32 bits.
#define BUILT_IN __attribute__((overloadable, always_inline, const))
#define HELPER static __attribute__((always_inline, const))

#define HIDDEN(type, name)                                 \
  type gpx_hidden_##name##_x(void) __attribute__((const)); \
  type gpx_hidden_##name##_y(void) __attribute__((const)); \
  type gpx_hidden_##name##_z(void) __attribute__((const));
HIDDEN(ulong, first_id)
HIDDEN(uint, first_group)
HIDDEN(ulong, offset)
HIDDEN(uint, global_size)
HIDDEN(uint, local_size)
HIDDEN(uint, group_count)
uint gpx_hidden_dimensions(void) __attribute__((const));

// Past the third dimension, ids are 0 and sizes are 1.
#define ON_AXIS(name, beyond) \
  (axis == 0 ? name##_x() : axis == 1 ? name##_y() : axis == 2 ? name##_z() : (beyond))

HELPER uint id_in_group(uint axis) {
#ifdef __NVPTX__
  return ON_AXIS(__nvvm_read_ptx_sreg_tid, 0);
#else
  return ON_AXIS(__builtin_amdgcn_workitem_id, 0);
#endif
}

HELPER uint group_in_launch(uint axis) {
#ifdef __NVPTX__
  return ON_AXIS(__nvvm_read_ptx_sreg_ctaid, 0);
#else
  return ON_AXIS(__builtin_amdgcn_workgroup_id, 0);
#endif
}

// The mask tells the compiler that sizes are small, which allows cheaper multiplications.
HELPER uint group_size(uint axis) {
  return ON_AXIS(gpx_hidden_local_size, 1) & 2047;
}

BUILT_IN uint get_work_dim(void) {
  return gpx_hidden_dimensions();
}

BUILT_IN size_t get_global_offset(uint axis) {
  return ON_AXIS(gpx_hidden_offset, 0);
}

BUILT_IN size_t get_global_size(uint axis) {
  return ON_AXIS(gpx_hidden_global_size, 1);
}

BUILT_IN size_t get_local_size(uint axis) {
  return group_size(axis);
}

BUILT_IN size_t get_enqueued_local_size(uint axis) {
  return group_size(axis);
}

BUILT_IN size_t get_num_groups(uint axis) {
  return ON_AXIS(gpx_hidden_group_count, 1);
}

BUILT_IN size_t get_local_id(uint axis) {
  return id_in_group(axis);
}

// The first dimension is never split.
BUILT_IN size_t get_group_id(uint axis) {
  const uint first = axis == 1   ? gpx_hidden_first_group_y()
                     : axis == 2 ? gpx_hidden_first_group_z()
                                 : 0;
  return first + group_in_launch(axis);
}

BUILT_IN size_t get_global_id(uint axis) {
  return ON_AXIS(gpx_hidden_first_id, 0) +
         (group_in_launch(axis) * group_size(axis) + id_in_group(axis));
}

BUILT_IN size_t get_local_linear_id(void) {
  return (id_in_group(2) * group_size(1) + id_in_group(1)) * group_size(0) + id_in_group(0);
}

HELPER size_t id_in_grid(uint axis) {
  return (uint)get_group_id(axis) * group_size(axis) + id_in_group(axis);
}

BUILT_IN size_t get_global_linear_id(void) {
  return (id_in_grid(2) * get_global_size(1) + id_in_grid(1)) * get_global_size(0) + id_in_grid(0);
}
