# The simulator's own tests. They use the packages that gpx's build has found.

if(GPX_COMGR_INCLUDE_DIR AND GPX_COMGR_LIBRARY)
  add_executable(gpx-test-simulator-isa
    assembler.cpp bench.cpp arithmetic_test.cpp dispatch_test.cpp lanes_test.cpp
    "$<FILTER:$<TARGET_OBJECTS:amd-sim>,INCLUDE,amd-sim.dir/(isa|images)/>")
  add_dependencies(gpx-test-simulator-isa amd-sim)
  target_include_directories(gpx-test-simulator-isa SYSTEM PRIVATE ${GPX_COMGR_INCLUDE_DIR})
  target_link_libraries(gpx-test-simulator-isa PRIVATE
    GTest::gtest_main ${GPX_COMGR_LIBRARY} ${CMAKE_DL_LIBS})
  add_test(NAME amd-sim.isa COMMAND gpx-test-simulator-isa --gtest_brief=1)
endif()

# This one needs AMD's OpenCL, so it runs under scripts/amd-sim.
if(TARGET OpenCL::OpenCL)
  add_executable(gpx-test-simulator-faults planted_faults_test.cpp)
  target_link_libraries(gpx-test-simulator-faults PRIVATE GTest::gtest_main OpenCL::OpenCL)
endif()
