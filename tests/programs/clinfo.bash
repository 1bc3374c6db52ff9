# clinfo asks every query of the platform and its devices, and builds one kernel.
# shellcheck disable=SC2034,SC2154 # scripts/check-programs shares its variables with this file.

fetch() {
  unpack clinfo
  cp usr/bin/clinfo "$folder/bin"
}

# clinfo shows a refused query in place of its answer, as "<printDeviceInfo:12: get NAME : error -30>".
answers_every_query() {
  launch queries "$folder/bin/clinfo" --raw && ! grep -qE ': error -?[0-9]+>|size mismatch' "$log"
}

run_checks() {
  check queries answers_every_query
  check kernel grep -qE 'CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE +[1-9]' "$log"
  expect default-context 'clCreateContextFromType\(NULL, CL_DEVICE_TYPE_ALL\) +Success' "$folder/bin/clinfo"
}
