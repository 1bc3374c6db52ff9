# CLBlast's tests compare each routine, in each precision, with the reference BLAS.
# shellcheck disable=SC2034,SC2154 # scripts/check-programs shares its variables with this file.

declare -A may_fail=(
  [iHAMAX]="it fails in the same way on AMD's own OpenCL"
  ['H(AXPY|GEMM)BATCHED']='CLBlast writes its factors as halves, and its kernels read them as floats'
)

fetch() {
  unpack clblast-tests
  cp usr/bin/clblast_test_* "$folder/bin"
}

# Prints a result for each precision. CLBlast counts a kernel that does not compile as skipped, and
# shows it as a backslash. GEMM is tested twice, once for each of its kernels.
results_in() {
  sed 's/\x1b\[[0-9;]*m//g' "$1" | awk -F "'" '
    /Starting tests for the/ { routine = $2 (rounds[$2]++ ? "-" rounds[$2] : ""); broken = 0 }
    /^   [-:.Xo\/\\]+$/ && /\\/ { broken = 1 }
    /All tests skipped/ { print "skipped", routine }
    /test\(s\) passed/ { passed = $0 + 0 }
    /test\(s\) failed/ { print ($0 + 0 > 0 || broken ? "failed" : passed > 0 ? "passed" : "skipped"), routine }'
}

run_checks() {
  local status routine routines=(xaxpy xdot xnrm2 xamax xgemv xger xgemm xomatcopy)
  [[ $extent != quick ]] || routines=(xaxpy)
  [[ $extent != full ]] || routines=("$folder"/bin/*)
  for routine in "${routines[@]##*_}"; do
    status=0
    launch "$routine" "$folder/bin/clblast_test_$routine" -q || status=$?
    results_in "$log" >>results
    # The status 1 is explained only if one of the tests is recorded as failed.
    [[ $status == 0 || ($status == 1 && $(results_in "$log") == *failed*) ]] || record failed "$routine"
  done
}
