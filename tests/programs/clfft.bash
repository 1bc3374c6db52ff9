# clFFT's client transforms a constant, and checks the impulse that results.
# shellcheck disable=SC2034,SC2154 # scripts/check-programs shares its variables with this file.

fetch() {
  unpack clfft-client
  cp usr/bin/clFFT-client "$folder/bin"
}

transform() { expect "$1" 'Client Test \*+PASS' "$folder/bin/clFFT-client" "${@:2}"; }

run_checks() {
  transform 1024 -x 1024
  [[ $extent != quick ]] || return 0
  transform double --double -x 1024
  transform inverse --inv -x 256
  transform mixed-radix-batch -x 105 -b 7
  transform planar-out-of-place -x 64 -o --inLayout 2 --outLayout 2
  transform real -x 128 -o --inLayout 5 --outLayout 3
  transform 2d -x 64 -y 32
  transform 3d -x 16 -y 16 -z 16
  transform large -x 65536
}
