# Apart from the shared library, so that the tests can reach what that hides.
add_library(gpx_bench_objects OBJECT
  arms.cpp channel.cpp command_line.cpp environment.cpp formats.cpp interrupt.cpp job.cpp json.cpp
  measurement.cpp progress.cpp result.cpp result_file.cpp run.cpp statistics.cpp user_files.cpp
  values.cpp worker.cpp worker_main.cpp)
target_link_libraries(gpx_bench_objects PUBLIC gpx_cli_support gpx nlohmann_json::nlohmann_json)

add_library(gpx_bench SHARED)
add_library(gpx::bench ALIAS gpx_bench)
target_link_libraries(gpx_bench PRIVATE gpx_bench_objects PUBLIC gpx)
gpx_public_library(gpx_bench)
