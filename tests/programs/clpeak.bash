# clpeak checks no result, so each of its measurements must end without an error and give a figure.
# shellcheck disable=SC2034,SC2154 # scripts/check-programs shares its variables with this file.

fetch() {
  unpack clpeak
  cp usr/bin/clpeak "$folder/bin"
}

# measures NAME LAST_LABEL [OPTION...]: an error ends a measurement before its last figure.
measures() {
  expect "$1" "^ *$2 *: [0-9.]*[1-9]" "$folder/bin/clpeak" --platform 0 --device 0 "--$1" "${@:3}"
}

run_checks() {
  measures kernel-latency 'Kernel launch latency'
  measures global-bandwidth float16 --use-event-timer
  measures transfer-bandwidth 'memcpy to mapped ptr'
  measures compute-sp float16
  [[ $extent == full ]] || return 0
  measures compute-dp double16
  measures compute-integer int16
  measures compute-intfast int16
}
