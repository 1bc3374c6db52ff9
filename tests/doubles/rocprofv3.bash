#!/usr/bin/env bash
# Stands in for `rocprofv3 --pmc COUNTER... --output-format csv -d FOLDER -o NAME -- COMMAND...` over
# the simulator, after AMD's manual. SQ_WAVES is exact, and any other known counter reads the wave
# instructions. GPX_TEST_COUNTERS makes it misbehave: one-at-a-time, no-file or other-columns.
set -euo pipefail
counters=() format=rocpd
while [[ $1 != -- ]]; do
  case $1 in
    --pmc) while [[ $2 != -* ]]; do counters+=("$2") && shift; done ;;
    --output-format) format=$2 && shift ;;
    -d) folder=$2 && shift ;;
    -o) name=$2 && shift ;;
    *) echo "rocprofv3: error: unrecognized arguments: $1" >&2 && exit 2 ;;
  esac
  shift
done
fault=${GPX_TEST_COUNTERS:-}
if [[ $fault == one-at-a-time && ${#counters[@]} -gt 1 ]]; then
  echo "Request exceeds the capabilities of the hardware to collect" >&2
  exit 1
fi

AMD_SIM_COUNTS=$folder/launches "${@:2}"
[[ $format == csv && $fault != no-file ]] || exit 0
value_column=Counter_Value
[[ $fault != other-columns ]] || value_column=Value
mkdir -p "$folder/pmc_1"
awk -F '\t' -v counters="${counters[*]}" -v value_column="$value_column" '
  BEGIN { print "\"Correlation_Id\",\"Dispatch_Id\",\"Agent_Id\",\"Kernel_Name\",\"Counter_Name\",\"" value_column "\"" }
  $1 != "(ROCr)" {
    for (left = split(counters, names, " "); left > 0; --left)
      if (names[left] ~ /^(SQ|GRBM|CPC)_|^TCC_.*_sum$/)
        printf "%d,%d,\"Agent 1\",\"%s\",\"%s\",%f\n", NR, NR, $1, names[left], names[left] == "SQ_WAVES" ? $2 : $3
  }' "$folder/launches" >"$folder/pmc_1/${name}_counter_collection.csv"
