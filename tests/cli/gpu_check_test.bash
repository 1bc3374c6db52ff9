#!/usr/bin/env bash
# Runs scripts/gpu-check over stand-ins for gpx's programs, as on a machine with NVIDIA's driver.
set -euo pipefail
script=$(dirname "$(readlink -f "$0")")/../../scripts/gpu-check
work=$(realpath "$(mktemp -d)")
trap 'rm -r "$work"' EXIT
cd "$work"

fail() {
  echo "gpu-check with the folder '$folder': $1"
  exit 1
}

# The copy looks for the driver and the system's vendor files here.
sed -e 's|/dev/nvidiactl|nvidiactl|' -e 's|/etc/OpenCL/vendors|none|' "$script" >gpu-check
touch nvidiactl
unset OCL_ICD_VENDORS OCL_ICD_FILENAMES
mkdir -p prefix/bin prefix/libexec/gpx-tests
for program in prefix/bin/gpx-{info,run} prefix/libexec/gpx-tests/{benchmark,gpx-benchmark-planted} \
  prefix/libexec/gpx-tests/gpx-test-{conformance,cli,soak,native-{opencl,hip-amd,hip-nvidia}}; do
  printf '#!/bin/sh\nprintenv OCL_ICD_VENDORS\n' >"$program"
  chmod +x "$program"
done

for folder in bare slashed/; do
  report=$(bash gpu-check prefix/ "$folder") || fail "it exited with $?: $report"
  # CUDA's loader needs the slash at the end.
  vendors=$work/${folder%/}/vendors/
  for log in info.json opencl-conformance.log hip-soak.log benchmark.txt; do
    [[ $(<"$folder/$log") == "$vendors" ]] || fail "OCL_ICD_VENDORS is not $vendors in $log"
  done
  grep -q libnvidia-opencl "${vendors}nvidia.icd" || fail "no vendor file names NVIDIA's OpenCL"
done
