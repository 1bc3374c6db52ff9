# Configuring this must fail, since the second pattern matches no file.
cmake_minimum_required(VERSION 3.22)
project(stale_pattern NONE)
include(../../../cmake/GpxDefineId.cmake)
gpx_define_id(sample_id CMakeLists.txt moved/*.cpp)
