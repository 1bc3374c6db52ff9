# Reads result files, and compares them as text or as a web page.
add_library(gpx_report STATIC
  answer.cpp changes.cpp contests.cpp fleet.cpp gate.cpp measured_work.cpp sections.cpp
  stored_run.cpp
  page/assembly_view.cpp page/charts.cpp page/explanations.cpp page/figures.cpp page/html.cpp
  page/page.cpp page/row_charts.cpp page/svg.cpp page/tables.cpp)
target_link_libraries(gpx_report PUBLIC gpx_harness)
