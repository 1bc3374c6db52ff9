# piglit's tests of the OpenCL API, and its kernels through cl-program-tester.
# shellcheck disable=SC2034,SC2154 # scripts/check-programs shares its variables with this file.

declare -A may_fail=(
  [cl-api-create-program-with-binary]='it makes a kernel before it builds the program'
  [cl-api-get-command-queue-info]='it asks the size of a queue on the host'
  [cl-api-get-device-info]='it expects the version to be 1.1'
  [cl-api-get-extension-function-address-for-platform]='the loader answers for a null platform'
  ['.*/builtin-float-(copysign|fmod|lgamma|lgamma_r|tgamma|pow)-1.0.generated.cl']='it expects what C99 rules out'
  ['.*/fdiv-modifiers-f(32|64).cl']='it expects what C99 rules out'
  ['.*/vstorea_half-(float|double)-(global|private).cl']="AMD's vstorea_half3 also writes the padding"
  ['.*/call-clobbers-amdgcn.cl']='it expects a call to keep a register that LLVM does not'
)
declare -A may_refuse=([cl-custom-use-sub-buffer-in-kernel]='its origin of 100 bytes is not aligned')

# The package needs all of OpenGL, but its OpenCL tests only link libEGL.
fetch() {
  download piglit
  dpkg-deb --fsys-tarfile piglit_*.deb | tar -x --strip-components 5 --wildcards \
    '*/bin/cl-*' '*/lib/libpiglitutil.so*' '*/lib/libpiglitutil_cl.so*' '*/tests/cl/*' '*/generated_tests/cl/*'
  mv bin/cl-{api,custom,program}-* "$folder/bin"
  mv tests generated_tests "$folder"
  download libegl1 libglvnd0
  dpkg-deb --extract libegl1_*.deb .
  dpkg-deb --extract libglvnd0_*.deb .
}

run_test() {
  launch "$@" || true
  case $(grep -a '^PIGLIT: {"result"' "$log" | tail -n 1)/$(tail -n 1 "$log") in
    *'"pass"'*'/exit status 0') record passed "$1" ;;
    *'"skip"'*'/exit status 0') record skipped "$1" ;;
    *) record failed "$1" ;;
  esac
}

# kernel_files STEP FOLDER...: every STEP-th test in these folders.
kernel_files() {
  (cd "$folder" && find "${@:2}" -name '*.cl' -o -name '*.program_test') | sort |
    awk -v step="$1" '(NR - 1) % step == 0'
}

run_checks() {
  local file step=23
  for file in "$folder"/bin/cl-{api,custom}-*; do
    run_test "${file##*/}" "$file"
  done
  [[ $extent != quick ]] || return 0
  for file in "$folder"/bin/cl-program-*; do
    [[ $file == *-tester ]] || run_test "${file##*/}" "$file"
  done
  [[ $extent != full ]] || step=1
  # The vload tests read past their input, which the simulator would otherwise catch.
  unset HSA_DISABLE_FRAGMENT_ALLOCATOR
  # include-directories.cl needs a header that the package leaves out.
  echo '#define BUILD_OPT 1' >include_test.h
  for file in $(kernel_files 1 tests/cl/program/build) \
    $(kernel_files "$step" tests/cl/program/execute generated_tests/cl); do
    run_test "${file#*cl/}" "$folder/bin/cl-program-tester" "$folder/$file"
  done
}
