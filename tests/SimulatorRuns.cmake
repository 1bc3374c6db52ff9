# What CTest runs on AMD's own runtimes, over the simulated GPU of docs/simulator.md.

# These functions read `rocm` and `gpu` from their caller. Where `in_matrix_only` is set, the test
# runs only under `ctest -C matrix`.
function(add_simulated_run name)
  set(test amd-sim.${rocm}.${gpu}.${name})
  if(in_matrix_only)
    set(configurations CONFIGURATIONS matrix)
  endif()
  add_test(NAME ${test} ${configurations}
    COMMAND ${PROJECT_SOURCE_DIR}/scripts/amd-sim --rocm ${rocm} --gpu ${gpu} ${ARGN})
  set_tests_properties(${test} PROPERTIES
    ENVIRONMENT "AMD_SIM_BUILD=${PROJECT_BINARY_DIR};GPX_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/cache"
    SKIP_RETURN_CODE 77 TIMEOUT 3600
    FAIL_REGULAR_EXPRESSION "\\] 0 tests from;skipped: no (hip|opencl) device")
endfunction()

# gpx-run exits with 77 when nothing ran, which must not pass for a runtime that cannot be fetched.
function(add_simulated_workload name)
  add_simulated_run(${name} sh -c "gpx-run \"$@\" || exit 1" gpx-run ${ARGN})
endfunction()

function(add_simulated_backend backend)
  set(on_device env GPX_DEVICE=${backend})
  if("${backend} ${rocm}" STREQUAL "opencl 6.4")
    # Debian's build of it has no image functions in OpenCL C 1.2.
    list(APPEND on_device AMD_OCL_BUILD_OPTIONS=-cl-std=CL2.0)
  endif()
  set(native_opencl opencl)
  set(native_hip hip-amd)
  add_simulated_run(${backend}.conformance ${on_device} gpx-test-conformance --gtest_brief=1)
  add_simulated_run(${backend}.native
    ${on_device} gpx-test-native-${native_${backend}} --gtest_brief=1)
  if(backend STREQUAL hip AND TARGET gpx-icd AND TARGET gpx-test-icd)
    if(rocm VERSION_GREATER_EQUAL 6.3)
      # HIP's own exit handler crashes if a second thread uses HIP and calls exit.
      set(left_out --gtest_filter=-Exit.FromACallback)
    endif()
    add_simulated_run(hip.icd gpx-exec --device hip,hip gpx-test-icd --gtest_brief=1 ${left_out})
  endif()

  foreach(workload IN ITEMS
      "sha256 --messages 256"
      "sha256crypt --passwords 64 --rounds 1000"
      "image-fill --size 64 --pixel-format rgba-uint8,r-uint8"
      "dispatch"
      "transfer --size 4KiB"
      "bandwidth --size 64KiB"
      "build"
      "queue-hints --busy-steps 16")
    separate_arguments(workload)
    list(GET workload 0 name)
    add_simulated_workload(${backend}.${name} --backend ${backend} --quick --variant all ${workload})
  endforeach()
  add_simulated_workload(${backend}.kernel --backend ${backend} --quick
    kernel ${PROJECT_SOURCE_DIR}/examples/saxpy.cl --global 1024
    --arg y=random:1024 --arg x=random:1024 --arg a=2.5)

  set(run_piglit bash ${CMAKE_CURRENT_SOURCE_DIR}/simulator/piglit.bash ${piglit} ${backend})
  if(NOT in_matrix_only)
    add_simulated_run(${backend}.piglit-sample ${run_piglit} 23)
  endif()
  # These compile for a while, so CI runs them for HIP on one runtime.
  if(NOT "${backend} ${rocm}" STREQUAL "hip 5.7")
    set(in_matrix_only ON)
  endif()
  add_simulated_run(${backend}.suite ${on_device}
    sh -c "gpx-run --backend ${backend} --quick suite --size small || exit 1")
  if(backend STREQUAL hip AND TARGET gpx-icd)
    add_simulated_run(hip.programs
      ${check_programs} --only gpx --logs ${CMAKE_CURRENT_BINARY_DIR}/programs/${rocm}-${gpu})
  endif()
  set(in_matrix_only ON)
  add_simulated_run(${backend}.piglit ${run_piglit} 1)
endfunction()

# add_simulated_machine(ROCM GPU BACKEND...)
function(add_simulated_machine rocm gpu)
  foreach(backend IN LISTS ARGN)
    add_simulated_backend(${backend})
  endforeach()
  if(opencl IN_LIST ARGN)
    add_simulated_workload(both.sha256 --backend opencl,hip sha256 --messages 64)
    # These need the image functions that Debian's OpenCL 6.4 lacks.
    if(TARGET gpx-test-app AND rocm STREQUAL 5.7)
      add_simulated_run(both.app env GPX_TEST_APP_BACKENDS=opencl,hip
        gpx-test-app --gtest_brief=1 --gtest_filter=AppCheck.*:AppCapture.*:AppOnGpu.*)
    endif()
    # AMD's OpenCL has no counters on gfx11.
    if(NOT gpu STREQUAL gfx1100)
      add_simulated_workload(opencl.counters --backend opencl --quick counters --messages 256)
    endif()
  endif()
endfunction()

# add_layered_run(NAME PROGRAM FILTER [NAME=VALUE...]): runs tests under the HIP layer.
function(add_layered_run name program filter)
  add_simulated_run(hip-layer.${name}
    env GPX_DEVICE=hip ${ARGN} gpx-test-${program} --gtest_brief=1 --gtest_filter=${filter})
  # By bare name, since LD_PRELOAD cannot hold a space.
  set_property(TEST amd-sim.${rocm}.${gpu}.hip-layer.${name} APPEND PROPERTY ENVIRONMENT
    LD_PRELOAD=$<TARGET_FILE_NAME:gpx-hip-layer> LD_LIBRARY_PATH=$<TARGET_FILE_DIR:gpx-hip-layer>)
endfunction()

# HIP makes the same calls for both languages, so these run in one.
function(add_layered_runs)
  if(NOT TARGET gpx-hip-layer)
    return()
  endif()
  add_layered_run(faults doubles -*_cl:*GpxRun*:*RunNothing*)
  add_layered_run(threads conformance *Threads*_cxx)
  add_layered_run(soak soak -*_cl)
  add_layered_run(cli cli *Cc*:*Quick*:*ListsEvery*:*TakesImages*:*AWriteOutside*-*_cl)
  if(TARGET gpx-opencl)
    add_layered_run(two-backends two-backends * OCL_ICD_VENDORS=pocl.icd)
  endif()
  # These start hundreds of programs, which is too slow for CI.
  set(in_matrix_only ON)
  add_layered_run(faults-in-gpx-run doubles *GpxRun*_cxx)
  add_layered_run(kernels-and-workloads cli *Pipe*:*RunKernel*:*RunWorkload*-*_cl)
endfunction()

set(in_matrix_only OFF)
add_simulated_machine(5.7 gfx90a opencl hip)
add_simulated_machine(6.3 gfx942 hip)
set(rocm 5.7)
set(gpu gfx90a)
add_layered_runs()
if(TARGET gpx-test-inspect-amd)
  add_simulated_run(hip.rocprof
    env GPX_DEVICE=hip gpx-test-inspect-amd --gtest_brief=1 --gtest_filter=Rocprof.*)
  foreach(backend opencl hip)
    add_simulated_run(${backend}.planted-causes
      env GPX_DEVICE=${backend} gpx-test-inspect-amd --gtest_brief=1 --gtest_filter=Planted.*)
  endforeach()
endif()
add_simulated_run(command bash ${CMAKE_CURRENT_SOURCE_DIR}/simulator/command_test.bash)
add_simulated_run(planted-faults gpx-test-simulator-faults --gtest_brief=1)
add_simulated_run(instructions gpx-test-simulator-isa --gtest_brief=1)

set(in_matrix_only ON)
add_simulated_machine(5.2 gfx90a hip)
add_simulated_machine(5.7 gfx1100 opencl hip)
add_simulated_machine(6.3 gfx90a hip)
add_simulated_machine(6.3 gfx1100 hip)
foreach(gpu gfx90a gfx942 gfx1100)
  add_simulated_machine(6.4 ${gpu} opencl hip)
endforeach()
