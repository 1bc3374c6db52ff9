# Runs one program's checks on one side: on the runtime itself, or through gpx-exec.
# shellcheck disable=SC2154 # scripts/check-programs sets the options, name, side and identity.

# on_side PROGRAM [ARG...]: runs it on the current side, with the libraries in $folder.
on_side() {
  local through=() libraries=$folder/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH} rocm
  local loader=(env "LD_LIBRARY_PATH=$libraries")
  [[ $side == runtime ]] || through=(gpx-exec ${device:+--device "$device"} --)
  # The simulator's ROCm needs its own C and C++ libraries, so the program must start with them.
  if [[ -n ${AMD_SIM_RUNTIME:-} && -d $AMD_SIM_RUNTIME/usr ]]; then
    rocm=$AMD_SIM_RUNTIME/usr/lib/x86_64-linux-gnu
    loader=("$rocm/ld-linux-x86-64.so.2" --library-path "$rocm:$libraries")
    [[ -e ${loader[0]} ]] || loader=(env "LD_LIBRARY_PATH=$rocm:$libraries")
  elif [[ -n ${AMD_SIM_RUNTIME:-} ]]; then
    loader=(env "LD_LIBRARY_PATH=$AMD_SIM_RUNTIME/lib:$libraries")
  fi
  timeout --foreground --kill-after 10 "${time_limit:-60}" \
    "${through[@]}" "${loader[@]}" "$@" </dev/null
}

# The next three serve a program's `run_checks`, which runs in an empty folder that is kept.

# launch NAME PROGRAM [ARG...]: runs it on the current side, and sets `log` to the file of its output.
launch() {
  local status=0
  log=${1//\//-}.log
  echo "\$ ${*:2}" >"$log"
  on_side "${@:2}" &>>"$log" || status=$?
  printf '\nexit status %s\n' "$status" >>"$log"
  return "$status"
}

# record passed|failed|skipped CHECK
record() { echo "$1 $2" >>results; }

# check CHECK COMMAND [ARG...]: records whether COMMAND succeeds.
check() {
  if "${@:2}"; then record passed "$1"; else record failed "$1"; fi
}

# expect CHECK PATTERN PROGRAM [ARG...]: passes if it exits with 0 and prints a matching line.
expect() {
  if launch "$1" "${@:3}" && tail -n +2 "$log" | grep -aE -- "$2" >/dev/null; then
    record passed "$1"
  else
    record failed "$1"
  fi
}

# Prints the current side's platform, device and driver. It makes sure that no program can reach
# another platform on gpx's side, and that the baseline is not gpx.
identify_device() {
  local folder=$programs/clinfo report platform
  report=$(on_side "$folder/bin/clinfo" --raw) || fail "clinfo failed on the $side side"
  first() { sed -nE "s/^(\[.*\])? *$1 +//p" <<<"$report" | sed -n 1p; }
  platform=$(first CL_PLATFORM_NAME)
  if [[ $side == gpx ]]; then
    [[ $platform == gpx && $(first '#PLATFORMS') == 1 && -n $(first CL_DEVICE_NAME) ]] ||
      fail "under gpx-exec, gpx is not the only platform, or has no device"
  else
    [[ $platform != gpx && -n $(first CL_DEVICE_NAME) ]] ||
      fail "the first OpenCL platform is gpx or has no device; set OCL_ICD_VENDORS, or use --only gpx"
  fi
  echo "$platform, $(first CL_DEVICE_NAME), driver $(first CL_DRIVER_VERSION)"
}

run_in_empty_folder() {
  local folder=$programs/$name time_limit=1800 cache=${XDG_CACHE_HOME:-${HOME:-$logs}/.cache}
  [[ $extent != quick ]] || time_limit=120
  rm -rf "$1"
  mkdir -p "$1"
  cd "$1" || exit
  touch results
  # The program's own caches and settings start empty. The compilers keep theirs.
  export POCL_CACHE_DIR=${POCL_CACHE_DIR:-$cache/pocl/kcache} GPX_CACHE_DIR=${GPX_CACHE_DIR:-$cache/gpx}
  export CUDA_CACHE_PATH=${CUDA_CACHE_PATH:-${HOME:-$logs}/.nv/ComputeCache}
  export HOME=$PWD XDG_CACHE_HOME=$PWD/cache XDG_CONFIG_HOME=$PWD/config XDG_DATA_HOME=$PWD/data
  export GPX_ICD_LOG=1
  # shellcheck source=/dev/null
  source "$root/tests/programs/$name.bash"
  run_checks
}

# A comparison reuses the runtime's results while the device, the program and its checks are the same.
run_side() {
  local output=$logs/$side/$name start=$SECONDS conditions note
  conditions="${identity[$side]} $extent $(cat "$programs/$name/version" "$root/tests/programs/$name".* | cksum)"
  if [[ $side == runtime && -z $only && $(cat "$output/conditions" 2>/dev/null) == "$conditions" ]]; then
    note='from an earlier run'
  else
    (run_in_empty_folder "$output")
    echo "$conditions" >"$output/conditions"
    note="$((SECONDS - start)) s"
  fi
  awk -v side="$side:" -v note="$note" '{ ++count[$1] } END {
    printf "  %-8s %d passed, %d failed, %d skipped (%s)\n", side, count["passed"], count["failed"], count["skipped"], note
  }' "$output/results"
}
