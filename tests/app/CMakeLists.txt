# The program that `gpx-run app` is tried on. It knows nothing of gpx but its platform's name.
set(subject_sources subject/main.cpp subject/session.cpp subject/work.cpp)
add_executable(gpx-app-subject ${subject_sources})
target_link_libraries(gpx-app-subject PRIVATE gpx_internal OpenCL::OpenCL)

add_executable(gpx-app-subject-dlopen ${subject_sources})
target_compile_definitions(gpx-app-subject-dlopen PRIVATE OPENS_LOADER)
target_include_directories(gpx-app-subject-dlopen SYSTEM PRIVATE ${OpenCL_INCLUDE_DIR})
target_link_libraries(gpx-app-subject-dlopen PRIVATE gpx_internal ${CMAKE_DL_LIBS})

add_test_program(app app_run.cpp bad_day_test.cpp capture_test.cpp check_test.cpp memory_test.cpp
  results_test.cpp timeline_test.cpp)
add_dependencies(gpx-test-app gpx-app-subject gpx-app-subject-dlopen)
