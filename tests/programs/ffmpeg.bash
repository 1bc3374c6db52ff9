# ffmpeg's OpenCL filters against its CPU filters. They take only frames that lie on the device.
# shellcheck disable=SC2034,SC2154 # scripts/check-programs shares its variables with this file.

fetch() {
  unpack ffmpeg
  cp usr/bin/ffmpeg "$folder/bin"
}

# matches CHECK FORMAT OPENCL_FILTER CPU_FILTER: the worst of five frames must be equal, or reach 40 dB.
matches() {
  expect "$1" 'PSNR .* min:(inf|[4-9][0-9]\.)' "$folder/bin/ffmpeg" -hide_banner -nostats \
    -init_hw_device opencl=device:0.0 -filter_hw_device device -filter_complex \
    "testsrc2=size=320x240:rate=5:duration=1,format=$2,split[a][b];
     [a]hwupload,$3,hwdownload,format=$2[opencl]; [b]$4[cpu]; [opencl][cpu]psnr" -f null -
}

run_checks() {
  local kernel='1 2 1 2 4 2 1 2 1'
  matches transpose yuv420p transpose_opencl transpose
  matches transpose-rgba rgba transpose_opencl transpose
  matches transpose-nv12 nv12 transpose_opencl transpose
  matches transpose-16-bit gray16le transpose_opencl transpose
  matches avgblur yuv420p avgblur_opencl=2 avgblur=2
  matches convolution gray "convolution_opencl=0m=$kernel:0rdiv=1/16" "convolution=0m=$kernel:0rdiv=1/16"
  matches erosion yuv420p erosion_opencl erosion
  matches dilation yuv420p dilation_opencl dilation
  matches unsharp yuv420p unsharp_opencl unsharp
  matches pad rgba pad_opencl=352:288:16:24 pad=352:288:16:24
}
