#!/usr/bin/env bash
# piglit.bash FOLDER DEVICE STEP: runs scripts/piglit under scripts/amd-sim. Only the tests that
# docs/simulator.md lists may fail.
set -euo pipefail
against_c99='builtin-float-(copysign|fmod|lgamma|lgamma_r|tgamma|pow)-1\.0\.generated|fdiv-modifiers-f(32|64)'
against_amds_compiler='vstorea_half-(float|double)-(global|private)|call-clobbers-amdgcn'
may_fail="$against_c99|$against_amds_compiler"
if [[ $2 == opencl && ${AMD_SIM_RUNTIME:-} == */6.4 ]]; then
  # Debian's build of it has no image functions in OpenCL C 1.2.
  may_fail+='|image-(attributes|read-2d|write-2d)|sampler'
fi
if [[ ${AMD_SIM_GPU:-} == gfx1100 && ${AMD_SIM_RUNTIME:-} == */6.4 ]]; then
  # Its LLVM makes an illegal store of a half, on both runtimes.
  may_fail+='|mad-mix'
  [[ $2 != opencl ]] || may_fail+='|vstorea_half-float-local'
fi

if [[ ! -d $1 ]]; then
  echo "piglit.bash: $1 is missing; run 'scripts/setup simulator'" >&2
  [[ -n ${AMD_SIM_REQUIRED:-} ]] || exit 77
  exit 1
fi
# The vload tests of local and private memory copy one element more than their input holds.
unset HSA_DISABLE_FRAGMENT_ALLOCATOR
report=$(GPX_CACHE_SIZE=0 "$(dirname "$0")/../../scripts/piglit" "$(command -v gpx-piglit)" "$@") || true
grep -v '^pass ' <<<"$report"
unexpected=$(grep '^fail ' <<<"$report" | grep -cvE "^fail [^ ]*/($may_fail)\.cl ") || true
[[ $unexpected == 0 && $report =~ :\ [1-9][0-9]*\ passed,.*\ 0\ lost ]]
