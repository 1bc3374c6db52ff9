// cl_amd_media_ops and cl_amd_media_ops2, which clang declares only in its slow, full header.

#define GPX_DECLARE __attribute__((overloadable, const))
#define GPX_OF_THREE(T, name) GPX_DECLARE T name(T, T, T);
#define GPX_ORDER_OF_THREE(T) \
  GPX_OF_THREE(T, amd_max3) GPX_OF_THREE(T, amd_median3) GPX_OF_THREE(T, amd_min3)

#define GPX_MEDIA_OPS(N)                                       \
  GPX_OF_THREE(uint##N, amd_bfe)                               \
  GPX_OF_THREE(uint##N, amd_bitalign)                          \
  GPX_OF_THREE(uint##N, amd_bytealign)                         \
  GPX_OF_THREE(uint##N, amd_lerp)                              \
  GPX_OF_THREE(uint##N, amd_msad)                              \
  GPX_OF_THREE(uint##N, amd_sad)                               \
  GPX_OF_THREE(uint##N, amd_sadd)                              \
  GPX_OF_THREE(uint##N, amd_sadhi)                             \
  GPX_OF_THREE(uint##N, amd_sadw)                              \
  GPX_ORDER_OF_THREE(float##N)                                 \
  GPX_ORDER_OF_THREE(int##N)                                   \
  GPX_ORDER_OF_THREE(uint##N)                                  \
  GPX_DECLARE int##N amd_bfe(int##N, uint##N, uint##N);        \
  GPX_DECLARE uint##N amd_bfm(uint##N, uint##N);               \
  GPX_DECLARE ulong##N amd_mqsad(ulong##N, uint##N, ulong##N); \
  GPX_DECLARE ulong##N amd_qsad(ulong##N, uint##N, ulong##N);  \
  GPX_DECLARE float##N amd_unpack0(uint##N);                   \
  GPX_DECLARE float##N amd_unpack1(uint##N);                   \
  GPX_DECLARE float##N amd_unpack2(uint##N);                   \
  GPX_DECLARE float##N amd_unpack3(uint##N);

GPX_MEDIA_OPS()
GPX_MEDIA_OPS(2)
GPX_MEDIA_OPS(3)
GPX_MEDIA_OPS(4)
GPX_MEDIA_OPS(8)
GPX_MEDIA_OPS(16)
GPX_DECLARE uint amd_pack(float4);
GPX_DECLARE uint amd_sad4(uint4, uint4, uint);

#undef GPX_DECLARE
#undef GPX_OF_THREE
#undef GPX_ORDER_OF_THREE
#undef GPX_MEDIA_OPS
