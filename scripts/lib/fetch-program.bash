# Unpacks a program of tests/programs/ from Debian's packages into a folder that works alone. The
# system's packages stay as they are.
# shellcheck disable=SC2154 # scripts/check-programs sets root and programs.

# The next three serve a program's `fetch`, which runs in an empty folder and fills $folder.

# download PACKAGE...: the program's version is that of the first package ever named.
download() {
  apt-get download -qq -o "APT::Sandbox::User=$(id -un)" "$@"
  [[ -e $folder/version ]] || dpkg-deb --field "$1"_*.deb Version >"$folder/version"
}

# unpack PACKAGE...: extracts them here, with the packages that they need and the system lacks.
unpack() {
  local missing file
  mapfile -t missing < <(apt-get install --simulate --no-install-recommends "$@" |
    awk '$1 == "Inst" { print $2 }')
  download "$@" "${missing[@]}"
  for file in ./*.deb; do
    dpkg-deb --extract "$file" .
  done
}

unpacked_library_path() { find "$PWD" -name 'lib*.so*' -printf '%h\n' | sort -u | paste -sd :; }

# Copies each library that the files in $folder load, except those that belong to the machine.
gather_libraries() {
  local of_the_machine='^(ld-linux.*|lib(c|m|dl|rt|mvec|pthread|resolv|gcc_s|stdc\+\+|OpenCL))\.so'
  local search needed name path
  search=$folder/lib:$(unpacked_library_path)
  needed=$(find "$folder" -type f \( -name '*.so*' -o -perm -u+x \) -print0 |
    LD_LIBRARY_PATH=$search xargs -0 ldd 2>/dev/null | sed -n 's/ (0x[0-9a-f]*)$//; s/ => / /p' |
    sort -u -k 1,1) || true
  while read -r name path; do
    [[ $path != 'not found' ]] || fail "no package holds $name"
    [[ $name =~ $of_the_machine || $path == "$folder"/* ]] || cp -L "$path" "$folder/lib/$name"
  done <<<"$needed"
}

fetch_into() {
  local folder=$programs/$1.part scratch=$programs/$1.unpacked
  echo "check-programs: unpacking $1 into $programs/$1" >&2
  rm -rf "$folder" "$scratch"
  mkdir -p "$folder"/{bin,lib} "$scratch"
  cd "$scratch" || exit
  # shellcheck source=/dev/null
  source "$root/tests/programs/$1.bash"
  fetch
  gather_libraries
  rm -rf "$scratch"
  mv -T "$folder" "$programs/$1"
}

# fetch_program NAME: downloads once. Tests run side by side, so it holds a lock. It runs as a job,
# since a subshell whose status is tested would ignore its own failures.
fetch_program() {
  [[ ! -e $programs/$1 ]] || return 0
  mkdir -p "$programs"
  (
    flock 9
    [[ -e $programs/$1 ]] || fetch_into "$1"
  ) 9<"$programs" >&2 &
  wait $! || fail "$1 is not in $programs, and could not be fetched"
}
