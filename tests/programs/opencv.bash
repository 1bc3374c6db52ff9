# OpenCV filters an image as a UMat, which uses OpenCL, and as a Mat, which does not.
# shellcheck disable=SC2034,SC2154 # scripts/check-programs shares its variables with this file.

fetch() {
  unpack libopencv-imgproc-dev libopencv-core-dev
  g++ -std=c++20 -w -DHAVE_OPENCL -DCL_TARGET_OPENCL_VERSION=120 \
    -I usr/include/opencv4 -I "$(echo usr/include/*-linux-gnu)/opencv4" \
    -o "$folder/bin/opencv" "$root/tests/programs/opencv.cpp" -Wl,--allow-shlib-undefined \
    -L "$(echo usr/lib/*-linux-gnu)" -lopencv_imgproc -lopencv_core
}

run_checks() {
  local operation
  # Without these it leaves out CPU devices, and hides OpenCL's errors.
  export OPENCV_OPENCL_DEVICE=:ALL:0 OPENCV_OPENCL_RAISE_ERROR=1
  for operation in gray blur sobel resize warp median erode equalize integral gemm; do
    expect "$operation" '^agrees' "$folder/bin/opencv" "$operation"
  done
  expect blur-from-binaries '^agrees' "$folder/bin/opencv" blur
}
