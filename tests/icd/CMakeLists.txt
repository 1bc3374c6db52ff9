# The OpenCL driver as programs see it, so nothing of gpx is linked in: only the system's loader.
add_executable(gpx-test-icd
  support/driver_test.cpp support/main.cpp support/query.cpp support/status.cpp
  absent_test.cpp bad_handle_test.cpp binary_test.cpp buffer_test.cpp callback_test.cpp
  context_test.cpp device_test.cpp event_test.cpp exit_test.cpp image_refusal_test.cpp
  image_test.cpp kernel_test.cpp launch_test.cpp link_test.cpp macro_test.cpp map_test.cpp
  program_test.cpp rectangle_test.cpp release_test.cpp sampler_test.cpp soak_test.cpp
  sub_buffer_test.cpp thread_test.cpp two_devices_test.cpp user_event_test.cpp)
target_link_libraries(gpx-test-icd PRIVATE gpx_internal GTest::gtest OpenCL::OpenCL)
gpx_install(gpx-test-icd ${GPX_TEST_DIR} COMPONENT tests)

if(TARGET gpx-icd)
  add_test_program(exec exec_test.cpp)
  target_compile_definitions(gpx-test-exec PRIVATE NM="${CMAKE_NM}")
endif()
