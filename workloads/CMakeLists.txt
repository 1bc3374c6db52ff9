add_library(gpx_workloads STATIC
  parallel.cpp random_bytes.cpp
  sha256/chunks.cpp sha256/file_job.cpp sha256/file_stream.cpp sha256/hasher.cpp sha256/padding.cpp
  sha256/resident_job.cpp sha256/verifier.cpp sha256/workload.cpp)
target_link_libraries(gpx_workloads PUBLIC gpx_support gpx PRIVATE OpenSSL::Crypto Threads::Threads)

# kernels/cl/NAME.cl becomes gpx::kernels::cl_NAME in "kernels/cl/NAME.hpp"; likewise for hip.
file(GLOB_RECURSE kernel_headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/kernels/*.h)
file(GLOB_RECURSE kernels CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/kernels
  ${PROJECT_SOURCE_DIR}/kernels/*.cl ${PROJECT_SOURCE_DIR}/kernels/*.hip)
foreach(kernel IN LISTS kernels)
  cmake_path(REMOVE_EXTENSION kernel OUTPUT_VARIABLE stem)
  string(MAKE_C_IDENTIFIER ${stem} name)
  set(input ${PROJECT_SOURCE_DIR}/kernels/${kernel})
  set(header ${PROJECT_BINARY_DIR}/generated/kernels/${stem}.hpp)
  set(script ${PROJECT_SOURCE_DIR}/cmake/EmbedKernel.cmake)
  add_custom_command(OUTPUT ${header}
    COMMAND ${CMAKE_COMMAND} -DINPUT=${input} -DOUTPUT=${header} -DNAME=${name} -P ${script}
    DEPENDS ${input} ${kernel_headers} ${script} VERBATIM)
  target_sources(gpx_workloads PRIVATE ${header})
endforeach()
