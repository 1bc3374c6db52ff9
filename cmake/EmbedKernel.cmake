# Run as a script: writes OUTPUT, a header in which gpx::kernels::NAME is the text of INPUT, with
# each quoted #include replaced by the file that it names.

file(READ ${INPUT} text)
cmake_path(GET INPUT PARENT_PATH folder)
string(REGEX MATCHALL "#include \"[^\"]+\"" directives "${text}")
foreach(directive IN LISTS directives)
  string(REGEX REPLACE "#include \"([^\"]+)\"" "\\1" included "${directive}")
  file(READ ${folder}/${included} included_text)
  string(REPLACE "${directive}" "${included_text}" text "${text}")
endforeach()

file(WRITE ${OUTPUT} "#pragma once
#include <string_view>
namespace gpx::kernels {
inline constexpr std::string_view ${NAME} = R\"gpx(${text})gpx\";
}
")
