# Apart from the shared library, so that the tests can reach what that hides.
add_library(gpx_bench_objects OBJECT
  arms.cpp channel.cpp command_line.cpp contender.cpp environment.cpp figures.cpp formats.cpp
  help.cpp interrupt.cpp job.cpp job_file.cpp json.cpp measurement.cpp options.cpp progress.cpp
  result.cpp result_file.cpp run.cpp schedule.cpp statistics.cpp summary.cpp user_files.cpp
  values.cpp worker.cpp worker_main.cpp)
target_link_libraries(gpx_bench_objects PUBLIC gpx_cli_support gpx nlohmann_json::nlohmann_json)

add_library(gpx_bench SHARED)
target_link_libraries(gpx_bench PRIVATE gpx_bench_objects PUBLIC gpx)
gpx_public_library(gpx_bench bench)

add_library(gpx_report STATIC
  report/changes.cpp report/charts.cpp report/findings.cpp report/fleet.cpp report/page.cpp
  report/stored_run.cpp)
target_link_libraries(gpx_report PUBLIC gpx_bench_objects)
