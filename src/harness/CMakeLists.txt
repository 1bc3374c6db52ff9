# Apart from the shared library, so that gpx-report and the tests can reach what that hides.
add_library(gpx_harness STATIC
  app/arm_results.cpp app/binary_facts.cpp app/cases.cpp app/check_findings.cpp app/measurement.cpp
  app/profile.cpp app/program_run.cpp app/timeline.cpp app/workload.cpp
  measure/arm_measurement.cpp measure/arms.cpp measure/card_peaks.cpp measure/case_measurement.cpp
  measure/disturbances.cpp measure/gpu_sensors.cpp measure/progress.cpp measure/rocprof.cpp
  measure/rocprof_output.cpp measure/schedule.cpp
  request/assembly_files.cpp request/command_line.cpp request/delivery.cpp request/environment.cpp
  request/help.cpp request/input_snapshot.cpp request/job_file.cpp request/options.cpp
  request/user_files.cpp
  results/app_summary.cpp results/causes.cpp results/code_causes.cpp results/differences.cpp
  results/option_causes.cpp
  results/figures.cpp results/findings.cpp results/formats.cpp results/handicaps.cpp results/job.cpp
  results/json.cpp results/mean_speedup.cpp results/notes.cpp results/result.cpp
  results/result_file.cpp
  results/shared_text.cpp results/short_names.cpp results/statistics.cpp results/suite_mean.cpp
  results/summary.cpp results/sweep.cpp results/values.cpp
  worker/channel.cpp worker/device_limits.cpp worker/interrupt.cpp worker/job_runner.cpp
  worker/launch_code.cpp worker/worker.cpp worker/worker_main.cpp)
target_link_libraries(gpx_harness PUBLIC gpx_cli gpx_inspect PRIVATE gpx_trace ${CMAKE_DL_LIBS})
add_dependencies(gpx_harness gpx_kernels)

# The whole archive, since libgpx_bench exports functions that it does not call itself.
add_library(gpx_bench SHARED run.cpp)
target_link_libraries(gpx_bench
  PRIVATE -Wl,--whole-archive gpx_harness -Wl,--no-whole-archive PUBLIC gpx)
gpx_public_library(gpx_bench bench)
