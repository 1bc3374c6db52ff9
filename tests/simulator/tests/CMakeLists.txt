# The simulator's own tests. They use the packages that gpx's build has found, and run under
# scripts/amd-sim on ROCm 5.7, for its OpenCL and for a comgr that knows gfx1100.

if(GPX_COMGR_INCLUDE_DIR AND GPX_COMGR_LIBRARY)
  add_executable(gpx-test-simulator-isa
    assembler.cpp bench.cpp arithmetic_test.cpp dispatch_test.cpp lanes_test.cpp
    "$<FILTER:$<TARGET_OBJECTS:amd-sim>,INCLUDE,amd-sim.dir/(isa|images)/>")
  add_dependencies(gpx-test-simulator-isa amd-sim)
  target_include_directories(gpx-test-simulator-isa SYSTEM PRIVATE ${GPX_COMGR_INCLUDE_DIR})
  target_link_libraries(gpx-test-simulator-isa PRIVATE
    GTest::gtest_main ${GPX_COMGR_LIBRARY} ${CMAKE_DL_LIBS})
endif()

if(TARGET OpenCL::OpenCL)
  add_executable(gpx-test-simulator-faults planted_faults_test.cpp)
  target_link_libraries(gpx-test-simulator-faults PRIVATE GTest::gtest OpenCL::OpenCL)
endif()
