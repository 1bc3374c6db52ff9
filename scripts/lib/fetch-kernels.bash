# Unpacks the OpenCL kernels of Debian's darktable and CLBlast, which the jobs of
# benchmarks/outside/ run. The system's packages stay as they are.

# clblast_file LIBRARY FUNCTION...: CLBlast keeps its kernels as strings, and builds each program
# from a common one and those that define the functions. Not every mirror has its source package.
clblast_file() {
  local text functions=("${@:2}")
  functions=("${functions[@]/#/void }")
  for text in '#define PRECISION 32' "${functions[@]/%/(}"; do
    LC_ALL=C grep --text --null-data --max-count 1 --fixed-strings "$text" "$1" | tr -d '\0'
  done
}

# Runs in an empty folder.
unpack_kernels() {
  local library name functions
  apt-get download -qq -o "APT::Sandbox::User=$(id -un)" darktable libclblast1
  mkdir darktable clblast
  dpkg-deb --fsys-tarfile darktable_*.deb |
    tar -x -C darktable --strip-components 5 ./usr/share/darktable/kernels
  dpkg-deb --extract libclblast1_*.deb unpacked
  library=$(find unpacked -type f -name 'libclblast.so*')
  while read -r name functions; do
    # shellcheck disable=SC2086 # It is a list.
    clblast_file "$library" $functions >"clblast/$name.cl"
  done <<END
axpy Xaxpy
dot Xdot
gemv Xgemv
ger Xger
transpose TransposeMatrixFast
gemm GlobalToLocalA Xgemm
gemm-direct XgemmDirectNN
im2col Xim2col
END
  printf '%s\n' ./*.deb | sed 's|^\./||; s|_[^_]*$||; s|_| |' >versions
  rm -r unpacked ./*.deb
}

# fetch_kernels CHECKOUT FOLDER: downloads once. It also copies in the jobs and the script that runs
# them, so that the folder works alone on a machine with no network.
fetch_kernels() {
  local root=$1 folder=$2
  if [[ ! -e $folder/versions ]]; then
    echo "unpacking the kernels of darktable and CLBlast into $folder" >&2
    rm -rf "$folder.part"
    mkdir -p "$folder.part"
    (cd "$folder.part" || exit; unpack_kernels)
    mv -T "$folder.part" "$folder"
  fi
  rm -f "$folder"/*.job
  cp "$root"/benchmarks/outside/*.job "$root/scripts/outside-kernels" \
    "$root/scripts/lib/csv-columns.awk" "$folder"
}
