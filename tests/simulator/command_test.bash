#!/usr/bin/env bash
# Checks scripts/amd-sim itself and what the driver adds to a run. It runs under scripts/amd-sim.
set -euo pipefail
root=$(dirname "$(readlink -f "$0")")/../..
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

# expect STATUS PATTERN COMMAND...
expect() {
  local output status=0
  output=$("${@:3}" 2>&1) || status=$?
  if [[ $status != "$1" || ! $output =~ $2 ]]; then
    printf '%s\nexited with %s, not with %s and /%s/:\n%s\n' "${*:3}" "$status" "$1" "$2" "$output"
    exit 1
  fi
}

sim=$root/scripts/amd-sim
expect 2 "^amd-sim: --rocm must be .*'7.0'$" "$sim" --rocm 7.0 true
expect 2 "^amd-sim: --gpu must be .*'gfx1'$" "$sim" --gpu=gfx1 true
expect 2 '^amd-sim: ROCm 5.7 does not support gfx942' "$sim" --gpu gfx942 true
expect 2 '^amd-sim: --gpu needs a value$' "$sim" --gpu
expect 2 '^amd-sim: no command' "$sim"
expect 127 "^amd-sim: there is no program 'gpx-nothing'$" "$sim" gpx-nothing
expect 5 '^$' "$sim" -- sh -c 'exit 5'

# An apt-get that fails stands for a machine without a mirror.
printf '#!/bin/sh\nexit 100\n' >"$work/apt-get"
chmod +x "$work/apt-get"
offline=(env "PATH=$work:$PATH" "AMD_SIM_ROCM_DIR=$work/rocm")
expect 77 'could not be fetched$' "${offline[@]}" AMD_SIM_REQUIRED= "$sim" true
expect 3 'could not be fetched$' "${offline[@]}" AMD_SIM_REQUIRED=1 "$sim" true

expect 0 'Simulated AMD gfx90a' clinfo
expect 0 'opencl:0 +Simulated AMD gfx90a.*hip:0 +Simulated AMD gfx90a' gpx-info

# Groups of 100 work-items have two waves each.
expect 0 saxpy env "AMD_SIM_COUNTS=$work/counts" gpx-run --backend hip --quick \
  kernel "$root/examples/saxpy.cl" --global 300 --local 100 \
  --arg y=random:300 --arg x=random:300 --arg a=2.5
expect 0 $'^saxpy\t6\t[1-9][0-9]+$' sort -u <(grep saxpy "$work/counts")
