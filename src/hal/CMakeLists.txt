# The interface that backends implement, and the words that they share with the runtime.
add_library(gpx_hal STATIC target.cpp type_names.cpp)
target_link_libraries(gpx_hal PUBLIC gpx_base)
