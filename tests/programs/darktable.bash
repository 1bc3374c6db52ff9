# darktable exports an edited image with OpenCL and without.
# shellcheck disable=SC2034,SC2154 # scripts/check-programs shares its variables with this file.

fetch() {
  unpack darktable
  cp usr/bin/darktable-cli "$folder/bin"
  mv usr/share/darktable "$folder/data"
  mv usr/lib/*/darktable "$folder/modules"
  mv "$folder/modules/libdarktable.so" "$folder/lib"
  g++ -std=c++20 -shared -fPIC -o "$folder/lib/libas-gpu.so" "$root/tests/programs/darktable.cpp" \
    -Wl,--no-as-needed -lOpenCL
}

# Each line is a module, the version of its parameters, and their bytes.
edits() {
  cat <<END
exposure 6 00000000000000000000003f00004842000080c000000000
sharpen 1 000000400000003f0000003f
bilat 3 010000000000003f0000003f0000803e0000003f
lowpass 4 00000000000000400000803f000000000000803f0000000001000000
velvia 2 0000c8410000803f
flip 2 05000000
END
}

write_inputs() {
  awk 'BEGIN {
    print "P6 384 256 255"
    for (y = 0; y < 256; ++y) for (x = 0; x < 384; ++x)
      printf "%c%c%c", 40 + x / 3, 40 + y / 2, 60 + 80 * ((int(x / 24) + int(y / 24)) % 2)
  }' | sed '1s/ /\n/; 1s/ 255$/\n255/' >input.ppm
  edits | awk '
    { items = items sprintf("<rdf:li d:num=\"%d\" d:operation=\"%s\" d:enabled=\"1\" d:modversion=\"%d\" " \
        "d:params=\"%s\" d:multi_name=\"\" d:multi_priority=\"0\"/>\n", NR - 1, $1, $2, $3) }
    END {
      print "<x:xmpmeta xmlns:x=\"adobe:ns:meta/\">"
      print "<rdf:RDF xmlns:rdf=\"http://www.w3.org/1999/02/22-rdf-syntax-ns#\">"
      print "<rdf:Description rdf:about=\"\" xmlns:darktable=\"http://darktable.sf.net/\" d:xmp_version=\"4\""
      print "d:auto_presets_applied=\"1\" d:iop_order_version=\"2\" d:history_end=\"" NR "\">"
      print "<d:history><rdf:Seq>\n" items "</rdf:Seq></d:history></rdf:Description></rdf:RDF></x:xmpmeta>"
    }' | sed -E 's/(^|[ <\/])d:/\1darktable:/g' >edits.xmp
}

# export_as NAME [OPTION...]
export_as() {
  launch "$1" "$folder/bin/darktable-cli" input.ppm edits.xmp "$1.ppm" --core -d opencl -d perf \
    --datadir "$folder/data" --moduledir "$folder/modules" "${@:2}"
}

samples_of() { tail -c $((384 * 256 * 6)) "$1" | od -An -v -w2 -t u2 --endian big; }

# matches_cpu NAME: no 16-bit sample may differ by more than one level of 8 bits. darktable falls
# back to the CPU in silence, so its log must show every module on the device.
matches_cpu() {
  export_as "$1" --conf opencl=true --conf "opencl_library=$folder/lib/libas-gpu.so" || return
  (($(grep -c "processed .*' on GPU" "$log") >= $(edits | wc -l))) || return
  ! grep -q "processed .*' on CPU" "$log" || return
  paste <(samples_of cpu.ppm) <(samples_of "$1.ppm") | awk '
    { error = $1 > $2 ? $1 - $2 : $2 - $1; if (error > largest) largest = error }
    END { print "the largest error is " largest + 0; exit NR != 384 * 256 * 3 || largest > 256 }' >>"$log"
}

matches_cpu_from_binaries() {
  matches_cpu export-from-binaries && ! grep -q 'could not load cached binary' "$log"
}

run_checks() {
  write_inputs
  export_as cpu --disable-opencl || true
  check export matches_cpu export
  check export-from-binaries matches_cpu_from_binaries
}
