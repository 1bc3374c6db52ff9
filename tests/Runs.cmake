# Which test programs CTest runs on which runtime.

# add_runs(RUNTIME PROGRAMS name... [FILTER pattern] [ENVIRONMENT NAME=VALUE...] [UNDER command...])
function(add_runs runtime)
  cmake_parse_arguments(run "" FILTER "PROGRAMS;ENVIRONMENT;UNDER" ${ARGN})
  list(APPEND run_ENVIRONMENT GPX_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/cache)
  if(run_FILTER)
    list(APPEND run_ENVIRONMENT GTEST_FILTER=${run_FILTER})
  endif()
  foreach(program IN LISTS run_PROGRAMS)
    add_test(NAME ${runtime}.${program}
      COMMAND ${run_UNDER} $<TARGET_FILE:gpx-test-${program}> --gtest_brief=1)
    set_tests_properties(${runtime}.${program} PROPERTIES
      ENVIRONMENT "${run_ENVIRONMENT}" TIMEOUT 600 FAIL_REGULAR_EXPRESSION "\\] 0 tests from")
  endforeach()
endfunction()

add_runs(source PROGRAMS layout)
add_test(NAME source.stale-id-pattern
  COMMAND ${CMAKE_COMMAND} -S ${CMAKE_CURRENT_SOURCE_DIR}/layout/stale_pattern -B stale_pattern)
set_tests_properties(source.stale-id-pattern PROPERTIES
  PASS_REGULAR_EXPRESSION "CMake Error.*no file matches moved/")
add_test(NAME source.gpu-check COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/cli/gpu_check_test.bash)

add_runs(installed PROGRAMS unit conformance cli faults)
if(TARGET gpx-test-browser)
  add_runs(chromium PROGRAMS browser)
endif()

if(TARGET gpx-opencl)
  add_runs(installed PROGRAMS native-opencl)
  set(as_amd OPENCL_LAYERS=$<TARGET_FILE:gpx-opencl-layer> GPX_TEST_AS_AMD=gfx942:sramecc+:xnack-
    OCL_ICD_VENDORS=pocl.icd GPX_DEVICE=opencl)
  add_runs(opencl-layer PROGRAMS conformance doubles native-opencl soak FILTER -*/Sha256.*
    ENVIRONMENT ${as_amd})

  # Debian's PoCL has no queue hints. scripts/setup installs this one.
  set(pocl7 ${PROJECT_BINARY_DIR}/pocl-7.1/etc/OpenCL/vendors)
  if(EXISTS ${pocl7})
    add_runs(pocl-7 PROGRAMS conformance native-opencl FILTER *Hints*:*NativeOpenCl*:*Images*
      ENVIRONMENT OCL_ICD_VENDORS=${pocl7} GPX_DEVICE=opencl GPX_TEST_NEEDS_HINTS=1)
  else()
    message(STATUS "gpx: queue hints are not tested on OpenCL: PoCL 7.1 needs micromamba")
  endif()
endif()

if(TARGET gpx-icd AND TARGET gpx-test-icd)
  add_runs(installed PROGRAMS exec)
  add_runs(installed PROGRAMS icd UNDER gpx-exec --device opencl:cpu,opencl:cpu)
endif()

# Other people's programs, which the script unpacks from Debian's packages.
if(TARGET gpx-icd)
  set(check_programs ${PROJECT_SOURCE_DIR}/scripts/check-programs --quick)
  add_test(NAME programs.pocl
    COMMAND ${check_programs} --device opencl:cpu --logs ${CMAKE_CURRENT_BINARY_DIR}/programs/pocl)
  set_tests_properties(programs.pocl PROPERTIES
    ENVIRONMENT "OCL_ICD_VENDORS=pocl.icd;GPX_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/cache"
    ENVIRONMENT_MODIFICATION PATH=path_list_prepend:$<TARGET_FILE_DIR:gpx-exec>)
endif()

if(TARGET gpx-test-app)
  add_runs(installed PROGRAMS app inspect)
endif()

# They verify what they compute. Their figures are not judged.
if(TARGET gpx-opencl)
  add_test(NAME benchmark.pocl COMMAND gpx-benchmark-opencl --device cpu)
  add_test(NAME benchmark.opencl-layer COMMAND gpx-benchmark-opencl "256 KiB" "e 4 KiB" "d 4 KiB" launch)
  set_tests_properties(benchmark.opencl-layer PROPERTIES ENVIRONMENT "${as_amd}")
endif()

set(spill_targets_amd gfx906 gfx90a gfx1030)
set(spill_targets_nvidia sm_90)
foreach(platform IN LISTS GPX_HIP_PLATFORMS)
  foreach(target IN LISTS spill_targets_${platform})
    add_test(NAME spills.${target}
      COMMAND ${PROJECT_SOURCE_DIR}/scripts/kernel-code $<TARGET_FILE:gpx-cc> ${target})
  endforeach()
endforeach()

# A sample of piglit's tests, which scripts/setup unpacks: run on PoCL, and built for the GPUs.
set(piglit ${PROJECT_BINARY_DIR}/piglit)
if(EXISTS ${piglit} AND TARGET gpx-opencl)
  string(REPLACE , ";" piglit_targets "opencl:cpu,${hiprtc_targets}")
  foreach(target IN LISTS piglit_targets)
    add_test(NAME piglit.${target}
      COMMAND ${PROJECT_SOURCE_DIR}/scripts/piglit $<TARGET_FILE:gpx-piglit> ${piglit} ${target} 23)
    set_tests_properties(piglit.${target} PROPERTIES ENVIRONMENT GPX_CACHE_SIZE=0)
  endforeach()
else()
  message(STATUS "gpx: piglit's tests are left out: scripts/setup has not unpacked them")
endif()

if(GPX_SIMULATES)
  include(SimulatorRuns.cmake)
endif()
