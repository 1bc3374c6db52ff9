# shellcheck shell=bash
# Completion for gpx-run, gpx-exec, gpx-info, gpx-cc and gpx-report. Options and workloads come from
# the program itself, and anything else is left to bash, as a file name.
_gpx() {
  local program=$1 current=$2 previous=$3 workloads='' workload='' word help words=''
  if [[ $program == *gpx-run ]]; then
    workloads=$("$program" --list | awk 'NR > 1 { printf "%s ", $1 }')
    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
      [[ $word == all || " $workloads" != *" $word "* ]] || workload=${workload:-$word}
    done
  fi
  help=$("$program" ${workload:+"$workload"} --help)
  case $previous in
    --backend) words='opencl hip all' ;;
    --device) words='opencl hip' ;;
    --language) words='opencl-c hip' ;;
    --variant) words="all $(sed -n 's/^Variants://p' <<<"$help" | tr -d ,.)" ;;
    --format) words=$(grep -e '--format ' <<<"$help" | grep -owE 'table|markdown|csv|json') ;;
    *)
      if [[ $current == -* ]]; then
        words=$(grep -oE '^  (-. \[ )?--[a-z-]+' <<<"$help" | grep -oe '--.*')
      elif [[ -z $workload ]] && ! grep -qE -e "^  $previous [A-Z]" <<<"$help" 2>/dev/null; then
        words=$workloads
      fi
      ;;
  esac
  # In a list, only the last item is completed.
  mapfile -t COMPREPLY < <(compgen -P "${current%"${current##*,}"}" -W "$words" -- "${current##*,}")
}

complete -o default -F _gpx gpx-run gpx-exec gpx-info gpx-cc gpx-report
