# cl/NAME.cl becomes gpx::kernels::cl_NAME in "kernels/cl/NAME.hpp"; likewise for hip.
file(GLOB_RECURSE kernel_headers CONFIGURE_DEPENDS *.h)
file(GLOB_RECURSE kernels CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cl *.hip)
foreach(kernel IN LISTS kernels)
  cmake_path(REMOVE_EXTENSION kernel OUTPUT_VARIABLE stem)
  string(MAKE_C_IDENTIFIER ${stem} name)
  set(input ${CMAKE_CURRENT_SOURCE_DIR}/${kernel})
  set(header ${PROJECT_BINARY_DIR}/generated/kernels/${stem}.hpp)
  set(script ${PROJECT_SOURCE_DIR}/cmake/EmbedKernel.cmake)
  add_custom_command(OUTPUT ${header}
    COMMAND ${CMAKE_COMMAND} -DINPUT=${input} -DOUTPUT=${header} -DNAME=${name} -P ${script}
    DEPENDS ${input} ${kernel_headers} ${script} VERBATIM)
  list(APPEND headers ${header})
endforeach()
add_custom_target(gpx_kernels DEPENDS ${headers})
