# Decides whether a program did as well through gpx as on the runtime itself.
# shellcheck disable=SC2154 # scripts/check-programs sets logs, name, only, root and sides.

# reason_in LIST CHECK: prints the reason that an array of patterns and reasons gives for CHECK.
reason_in() {
  local -n reasons=$1
  local pattern
  for pattern in "${!reasons[@]}"; do
    if [[ $2 =~ ^($pattern)$ ]]; then
      echo "${reasons[$pattern]}"
      return
    fi
  done
  return 1
}

# judge_check CHECK ON_RUNTIME THROUGH_GPX: names the check if it did worse through gpx, and fails
# unless the program's file explains that. A result is "absent" if the check never reported.
judge_check() {
  local reason
  # Some runtimes let pass what OpenCL's specification makes an error.
  if [[ $3 == failed ]] && reason=$(reason_in may_refuse "$1"); then
    echo "  refused, as OpenCL requires: $1: $reason"
    return
  fi
  case $2/$3 in
    */passed | failed/* | skipped/skipped | skipped/absent | absent/skipped) ;;
    passed/*)
      if [[ $3 == skipped ]] && reason=$(reason_in may_skip "$1"); then
        echo "  skipped only through gpx: $1: $reason"
      else
        echo "  WORSE: $1: passed on the runtime, $3 through gpx"
        return 1
      fi
      ;;
    *)
      if reason=$(reason_in may_fail "$1"); then
        echo "  known to fail: $1: $reason"
      else
        echo "  FAILED through gpx: $1"
        return 1
      fi
      ;;
  esac
}

judge_program() (
  # shellcheck disable=SC2034 # The program's file fills them, and reason_in reads them.
  declare -A may_fail=() may_skip=() may_refuse=()
  declare -A results=()
  # shellcheck source=/dev/null
  source "$root/tests/programs/$name.bash"
  status=0
  files=()
  for side in "${sides[@]}"; do
    files+=("$logs/$side/$name/results")
    while read -r result check; do
      results[$side/$check]=$result
    done <"${files[-1]}"
    if ! grep -q '^passed ' "${files[-1]}"; then
      echo "  FAILED: nothing passed on the $side side"
      status=1
    fi
  done
  [[ $only != runtime ]] || exit "$status"
  while read -r check; do
    judge_check "$check" "${results[runtime/$check]:-absent}" "${results[gpx/$check]:-absent}" || status=1
  done < <(cut -d ' ' -f 2- "${files[@]}" | sort -u)
  exit "$status"
)
