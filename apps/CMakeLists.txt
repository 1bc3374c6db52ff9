add_executable(gpx-run run.cpp)
target_link_libraries(gpx-run PRIVATE gpx_workloads gpx::bench)

add_executable(gpx-info info/main.cpp info/survey.cpp info/table.cpp)
target_link_libraries(gpx-info PRIVATE gpx_cli_support gpx)

add_executable(gpx-cc cc/main.cpp cc/report.cpp cc/targets.cpp)
target_link_libraries(gpx-cc PRIVATE gpx_compiler gpx_cli_support gpx)

add_executable(gpx-report report.cpp)
target_link_libraries(gpx-report PRIVATE gpx_report)

# The programs with the plugins and helpers that they load, and without the tests.
get_property(private_targets GLOBAL PROPERTY GPX_PRIVATE_TARGETS)
add_custom_target(programs)
foreach(program gpx-run gpx-info gpx-cc gpx-report)
  gpx_install(${program} ${CMAKE_INSTALL_BINDIR})
  add_dependencies(programs ${program} ${private_targets})
endforeach()
