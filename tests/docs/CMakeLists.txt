# The code in the docs must compile: a `cpp` block as the body of a function that sees the names in
# context.hpp, and a `hip` block as a kernel file. The `sh` blocks of the README must run.
if(NOT TARGET gpx-opencl)
  return()
endif()

add_test(NAME docs.readme-commands COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/readme-commands.bash
  ${PROJECT_SOURCE_DIR} $<TARGET_FILE_DIR:gpx-run>)
set_tests_properties(docs.readme-commands PROPERTIES
  ENVIRONMENT GPX_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/cache TIMEOUT 600)

file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages})

set(code "#include \"tests/docs/context.hpp\"\n")
set(count 0)
foreach(page IN LISTS pages)
  file(READ ${page} rest)
  while(rest MATCHES "```(cpp|hip)\n([^`]*)```(.*)")
    set(block "${CMAKE_MATCH_2}")
    set(rest "${CMAKE_MATCH_3}")
    math(EXPR count "${count} + 1")
    if(CMAKE_MATCH_1 STREQUAL cpp)
      # The context has already included what a block does.
      string(APPEND code "// ${page}\nvoid block_${count}() {\n${block}}\n")
    elseif(TARGET gpx-hip-amd)
      file(CONFIGURE OUTPUT block_${count}.hip CONTENT "@block@" @ONLY)
      add_test(NAME docs.block_${count} COMMAND gpx-cc block_${count}.hip --target gfx90a)
    endif()
  endwhile()
endforeach()

file(CONFIGURE OUTPUT blocks.cpp CONTENT "@code@" @ONLY)
add_library(gpx_docs_code OBJECT ${CMAKE_CURRENT_BINARY_DIR}/blocks.cpp)
target_include_directories(gpx_docs_code PRIVATE ${PROJECT_SOURCE_DIR} ${OpenCL_INCLUDE_DIR})
target_link_libraries(gpx_docs_code PRIVATE gpx)
