add_executable(gpx-run run/main.cpp)
target_link_libraries(gpx-run PRIVATE gpx_workloads gpx_bench)

add_executable(gpx-info info/main.cpp info/survey.cpp info/table.cpp)
target_link_libraries(gpx-info PRIVATE gpx_cli)

add_executable(gpx-cc cc/code.cpp cc/main.cpp cc/report.cpp cc/targets.cpp)
target_link_libraries(gpx-cc PRIVATE gpx_compiler gpx_inspect)

add_executable(gpx-report report/main.cpp)
target_link_libraries(gpx-report PRIVATE gpx_report)

set(programs gpx-run gpx-info gpx-cc gpx-report)
if(TARGET gpx-icd)
  add_executable(gpx-exec exec/main.cpp)
  target_link_libraries(gpx-exec PRIVATE gpx_cli)
  add_dependencies(gpx-exec gpx-icd)
  list(APPEND programs gpx-exec)
endif()

# All that `scripts/run --backend opencl` needs.
add_custom_target(gpx_run_opencl)
add_dependencies(gpx_run_opencl gpx-run)
if(TARGET gpx-opencl)
  add_dependencies(gpx_run_opencl gpx-opencl)
endif()

# The programs with what they load, and without the tests.
add_custom_target(gpx_programs)
add_dependencies(gpx_programs gpx_plugins)
foreach(program IN LISTS programs)
  add_dependencies(gpx_programs ${program})
  # scripts/run builds only the plugins that it needs. Another project gets them all.
  if(NOT PROJECT_IS_TOP_LEVEL)
    add_dependencies(${program} gpx_plugins)
  endif()
  add_executable(gpx::${program} ALIAS ${program})
  gpx_install(${program} ${CMAKE_INSTALL_BINDIR} EXPORT gpx)
  install(FILES completion.bash RENAME ${program}
    DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)

  if(NOT CMAKE_CROSSCOMPILING)
    set(page ${CMAKE_CURRENT_BINARY_DIR}/${program}.1)
    add_custom_command(TARGET ${program} POST_BUILD BYPRODUCTS ${page} VERBATIM
      COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:${program}> -DOUTPUT=${page}
        -DVERSION=${PROJECT_VERSION} -P ${PROJECT_SOURCE_DIR}/cmake/ManPage.cmake)
    install(FILES ${page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  endif()
endforeach()
