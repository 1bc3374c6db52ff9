#!/usr/bin/env bash
# coverage_test.bash PLUGIN LAYER: fails if the plugin imports a HIP function that the layer lacks,
# since no sweep would then fail that call or count its objects.
set -euo pipefail

hip_functions() {
  nm --dynamic "$@" | grep -oE '\bhip[A-Z]\w+' | sort
}

imported=$(hip_functions --undefined-only "$1")
missing=$(comm -23 <(echo "$imported") <(hip_functions --defined-only "$2"))
if [[ -n $missing ]]; then
  printf 'Add a line to tests/doubles/hip/layer.cpp for each of these:\n%s\n' "$missing"
  exit 1
fi
