# Reads result files, and compares them as text or as a web page.
add_library(gpx_report STATIC
  changes.cpp charts.cpp findings.cpp fleet.cpp gate.cpp measured_work.cpp page.cpp stored_run.cpp)
target_link_libraries(gpx_report PUBLIC gpx_harness)
