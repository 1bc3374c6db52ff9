add_executable(gpx-run run.cpp)
target_link_libraries(gpx-run PRIVATE gpx_workloads gpx::bench)
gpx_install(gpx-run ${CMAKE_INSTALL_BINDIR})
