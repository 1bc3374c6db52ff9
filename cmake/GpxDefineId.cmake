# Writes generated/NAME.hpp, where GPX_NAME changes whenever a file that matches a pattern does.
function(gpx_define_id name)
  set(id "")
  foreach(pattern IN LISTS ARGN)
    file(GLOB files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${pattern})
    if(NOT files)
      # After a file has moved, the id would otherwise stop following it, and nobody would notice.
      message(FATAL_ERROR "gpx_define_id(${name}): no file matches ${pattern}")
    endif()
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
    foreach(file IN LISTS files)
      file(SHA256 ${file} file_hash)
      string(SHA256 id "${id}${file_hash}")
    endforeach()
  endforeach()
  string(TOUPPER ${name} macro)
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/${name}.hpp
    CONTENT "#pragma once\n#define GPX_${macro} \"${PROJECT_VERSION}-${id}\"\n")
endfunction()
