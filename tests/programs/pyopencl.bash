# PyOpenCL's own tests, with the system's Python.
# shellcheck disable=SC2034,SC2154 # scripts/check-programs shares its variables with this file.

declare -A may_skip=(
  ['.*(_svm|_svm_allocators)(\[.*)?']='gpx has no shared virtual memory'
  ['.*::test_spirv']='gpx takes no SPIR-V'
  ['.*::test_outoforderqueue_.*']='gpx has no out-of-order queues'
)

fetch() {
  unpack python3-pyopencl python-pyopencl-doc python3-pytest python3-mako
  mv usr/lib/python3/dist-packages "$folder/python"
  mkdir "$folder/tests"
  find usr/share/doc/python-pyopencl-doc/examples \( -name 'test_*.py' -o -name '*.h' -o -name '*.spv' \) \
    -exec cp -t "$folder/tests" {} +
}

# Prints a result for each test, without the names of the platform and the device, which differ
# between the sides. A test that crashes has no verdict after its name.
results_in() {
  sed -nE '/^=+ (ERRORS|FAILURES|warnings summary) =/q; /^[^ ]*test_[a-z_]+\.py::/ {
    s/^[^ ]*\///; s/\[<.*>-?/[/; s/\[\]//
    s/^(.*) (PASSED|XPASS).*/passed \1/
    s/^(.*) (SKIPPED|XFAIL).*/skipped \1/
    /^test_/ { s/ (FAILED|ERROR|Fatal).*| $//; s/^/failed /; }
    p
  }' "$1"
}

# run_file NAME [TEST...]: all of test_NAME.py, unless tests are named.
run_file() {
  local file=tests/test_$1.py tests=("${@:2}") status=0
  tests=("${tests[@]/#/$file::test_}")
  [[ $# -gt 1 && $extent != full ]] || tests=("$file")
  launch "$1" /usr/bin/python3 -B -m pytest -v -rs "${tests[@]}" || status=$?
  results_in "$log" >>results
  # 1 means that tests failed, and those are recorded.
  ((status <= 1)) || record failed "test_$1.py"
}

run_checks() {
  cp -r "$folder/tests" .
  touch pytest.ini
  export PYTHONPATH=$folder/python PYOPENCL_TEST=0:0
  run_file wrapper
  run_file enqueue_copy
  run_file arrays_in_structs
  run_file array basic_complex vector_fill custom_type_fill mem_pool_with_arrays view slice \
    concatenate map_to_host event_management get_async zero_size_array
  run_file algorithm elwise_kernel_with_options struct_reduce copy_if list_builder
  run_file clmath exp fmod frexp
  [[ $extent != full ]] || run_file clrandom
}
