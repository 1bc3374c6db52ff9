# Makes copies of gpx's programs that load another ROCm, for scripts/amd-sim. Patching a copy takes
# a moment, where building gpx again would take minutes.
# shellcheck disable=SC2154 # scripts/amd-sim sets root, build, runtime, libraries and tree.

# bind_file SOURCE COPY: does nothing if the copy is up to date.
bind_file() {
  local source=$1 copy=$2 loader=$libraries/ld-linux-x86-64.so.2 hip
  if [[ -e $copy && ! $source -nt $copy && ! $source -ot $copy ]]; then
    return
  fi
  mkdir -p "${copy%/*}"
  cp -P "$source" "$copy.part"
  if [[ ! -L $source ]] && hip=$(patchelf --print-needed "$source" 2>/dev/null); then
    # Unlike a RUNPATH, an RPATH also serves the libraries that the runtime loads.
    patchelf --force-rpath --set-rpath "$tree/lib:$libraries" "$copy.part"
    if [[ -e $loader ]] && patchelf --print-interpreter "$source" &>/dev/null; then
      patchelf --set-interpreter "$loader" "$copy.part"
    fi
    # HIP 6 keeps the functions and layouts of HIP 5 that gpx uses. The reverse does not hold.
    if [[ $hip == *libamdhip64.so.5* && -e $libraries/libamdhip64.so.6 ]]; then
      patchelf --replace-needed libamdhip64.so.5 libamdhip64.so.6 "$copy.part"
    fi
    hip=$(patchelf --print-needed "$copy.part" | grep '^libamdhip64') || hip=
    [[ -e $libraries/$hip ]] || fail "$source needs $hip, so build gpx against ROCm 5 for this"
  fi
  touch -h -r "$source" "$copy.part"
  mv -f "$copy.part" "$copy"
}

# comgr 3 renumbered its constants, so the parts that call ROCm are compiled with its own headers.
# The rest of gpx is linked in as the main build made it.
rebuild_rocm_parts() {
  rm -rf "$1"
  cmake -S "$root" -B "$1" -G 'Unix Makefiles' -DGPX_BUILD_TESTS=OFF -DCMAKE_BUILD_TYPE=None \
    -DCMAKE_DISABLE_FIND_PACKAGE_CUDAToolkit=ON -DROCM_PATH="$runtime/usr" \
    -DGPX_HIP_LIBRARY="$libraries/libamdhip64.so" -DGPX_COMGR_LIBRARY="$libraries/libamd_comgr.so" \
    -DCMAKE_EXE_LINKER_FLAGS=-Wl,--allow-shlib-undefined &&
    (cd "$build" && cp -a --parents src/*/libgpx_*.a lib/libgpx.so* "$1") &&
    make -C "$1" -j "$(nproc)" gpx-hip-amd/fast gpx-hiprtc-amd/fast gpx-comgr/fast &&
    touch "$1/finished"
}

bind_programs() {
  local file source parts=$tree/rebuilt
  if [[ -e $libraries/libamd_comgr.so.3 ]] &&
    [[ ! -e $parts/finished || -n $(find "$build/lib" -type f -newer "$parts/finished") ]]; then
    rebuild_rocm_parts "$parts" &>"$parts.log" ||
      fail "gpx does not build against this ROCm; see $parts.log"
  fi
  while IFS= read -rd '' file; do
    source=$build/$file
    if [[ $file == lib/gpx/gpx-* && -e $parts/$file ]]; then
      source=$parts/$file
    fi
    bind_file "$source" "$tree/$file"
  done < <(cd "$build" && find bin lib libexec ! -type d ! -name '*nvidia*' ! -name '*cupti*' -print0)
  if [[ -e $runtime/usr/bin/clinfo ]]; then
    bind_file "$runtime/usr/bin/clinfo" "$tree/bin/clinfo"
  fi
}
