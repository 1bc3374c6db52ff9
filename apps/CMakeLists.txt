add_executable(gpx-run run.cpp)
target_link_libraries(gpx-run PRIVATE gpx_workloads gpx::bench)
gpx_install(gpx-run ${CMAKE_INSTALL_BINDIR})

# The programs with the plugins and helpers that they load, and without the tests.
get_property(private_targets GLOBAL PROPERTY GPX_PRIVATE_TARGETS)
add_custom_target(programs)
add_dependencies(programs gpx-run ${private_targets})
