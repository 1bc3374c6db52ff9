#include "spelling.hpp"

#include <utility>
#include <vector>

#include "statement.hpp"

namespace amd_sim {

std::string common_spelling(std::string_view opcode) {
  static const std::vector<std::pair<std::string_view, std::string_view>> renamed = {
      {"v_dual_", "v_"},
      {"_nc_", "_"},
      {"_and_not0_", "_andn1_"},
      {"_and_not1_", "_andn2_"},
      {"_or_not0_", "_orn1_"},
      {"_or_not1_", "_orn2_"},
      {"v_add_co_ci_", "v_addc_co_"},
      {"v_sub_co_ci_", "v_subb_co_"},
      {"v_subrev_co_ci_", "v_subbrev_co_"},
      {"s_ctz_", "s_ff1_"},
      {"s_clz_i32_u", "s_flbit_i32_b"},
      {"s_cls_", "s_flbit_"},
      {"v_ctz_i32_", "v_ffbl_"},
      {"v_clz_i32_", "v_ffbh_"},
      {"v_cls_", "v_ffbh_"},
      {"_dx9_zero_", "_legacy_"},
      {"v_cvt_floor_", "v_cvt_flr_"},
      {"v_cvt_nearest_", "v_cvt_rpi_"},
      {"v_cvt_pk_rtz_", "v_cvt_pkrtz_"},
      {"v_cvt_pk_norm_", "v_cvt_pknorm_"},
      {"ds_load", "ds_read"},
      {"ds_storexchg", "ds_wrxchg"},
      {"ds_store", "ds_write"},
      {"_2addr_stride64", "2st64"},
      {"_2addr", "2"},
  };
  for (const std::string_view suffix : {"_dpp", "_sdwa", "_e32", "_e64"}) {
    remove_suffix(opcode, suffix);
  }
  std::string name(opcode);
  for (const auto& [from, to] : renamed) {
    if (const std::size_t at = name.find(from); at != std::string::npos) {
      name.replace(at, from.size(), to);
    }
  }
  return name;
}

}  // namespace amd_sim
