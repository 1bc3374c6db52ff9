# hashcat recovers test passwords. With HIP and CUDA turned off, it can only use OpenCL.
# shellcheck disable=SC2034,SC2154 # scripts/check-programs shares its variables with this file.

# hashcat runs from any folder that holds its data. Only a few of its hash modes are kept.
fetch() {
  local data=usr/share/hashcat mode
  unpack hashcat hashcat-data
  mkdir "$folder"/bin/{OpenCL,modules}
  cp -r usr/bin/hashcat $data/{hashcat.hcstat2,tunings} "$folder/bin"
  # It knows that folder by m00400-pure.cl.
  cp $data/OpenCL/{inc_,markov,amp,shared,m00400-pure}* "$folder/bin/OpenCL"
  for mode in 00000 00500 01400 07400; do
    cp $data/OpenCL/m$mode* "$folder/bin/OpenCL"
    cp $data/modules/module_$mode.so "$folder/bin/modules"
  done
}

# recovers CHECK HASH PASSWORD MODE ATTACK CANDIDATES
recovers() {
  expect "$1" "${2//\$/\\$}:$3\$" hashcat/hashcat --backend-ignore-hip --backend-ignore-cuda \
    --opencl-device-types 1,2 --backend-devices 1 --potfile-disable --hwmon-disable \
    --hash-type "$4" --attack-mode "$5" "$2" "$6"
}

sha256() { printf %s "$1" | sha256sum | cut -d ' ' -f 1; }

run_checks() {
  # It writes its compiled kernels beside itself.
  cp -r "$folder/bin" hashcat
  recovers sha256-mask "$(sha256 gpx7294)" gpx7294 1400 3 'gpx?d?d?d?d'
  check binaries-saved test -s hashcat/kernels/m01400*.kernel
  recovers sha256-from-binaries "$(sha256 4071gpx)" 4071gpx 1400 3 '?d?d?d?dgpx'
  seq -f 'word%g' 200 >words
  # shellcheck disable=SC2016 # The dollars belong to the hash.
  recovers md5crypt-words '$1$gpxsalt$3c9hxBDfFFfpef2JnFeaf.' word137 500 0 words
  rm -r hashcat
}
