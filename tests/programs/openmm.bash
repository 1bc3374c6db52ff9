# OpenMM simulates charged particles on its OpenCL platform and on its Reference platform.
# shellcheck disable=SC2034,SC2154 # scripts/check-programs shares its variables with this file.

fetch() {
  unpack libopenmm-plugins libopenmm-dev
  cp usr/lib/*/openmm/plugins/libOpenMMOpenCL.so "$folder/lib"
  g++ -std=c++20 -I usr/include -o "$folder/bin/openmm" "$root/tests/programs/openmm.cpp" \
    usr/lib/*/libOpenMM.so
}

run_checks() {
  local precision
  for precision in single mixed double; do
    expect "$precision" '^agrees on OpenCL' "$folder/bin/openmm" "$folder/lib/libOpenMMOpenCL.so" "$precision"
  done
}
