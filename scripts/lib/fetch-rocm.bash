# Unpacks AMD's runtimes into folders, for scripts/amd-sim. The system's packages stay as they are.

# The mirror that this machine takes Debian itself from.
debian_mirror() {
  # shellcheck disable=SC2016 # apt expands it.
  apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | sed -n 1p
}

# unpack_debian FOLDER SUITE PACKAGE...: with their dependencies. apt checks the signatures.
unpack_debian() {
  local folder=$1 suite=$2 apt=$1/apt mirror package
  mirror=$(debian_mirror)
  [[ -n $mirror ]] || fail "apt knows no Debian mirror; on Debian, run 'apt-get update' first"
  mkdir -p "$apt"/{lists,archives}/partial "$apt/none"
  touch "$apt/status"
  echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $suite main" \
    >"$apt/sources.list"
  # The machine's proxy settings still apply. Its hooks, which act on the system, do not.
  apt-config dump Acquire >"$apt/apt.conf"
  cat >>"$apt/apt.conf" <<END
Dir::Etc { Parts "$apt/none"; Main "$apt/status"; SourceList "$apt/sources.list";
  SourceParts "$apt/none"; Preferences "$apt/status"; PreferencesParts "$apt/none"; };
Dir::State { Lists "$apt/lists"; Status "$apt/status"; Extended_States "$apt/extended_states"; };
Dir::Cache "$apt";
APT::Sandbox::User "$(id -un)";
END
  APT_CONFIG=$apt/apt.conf apt-get update -qq --error-on=any
  APT_CONFIG=$apt/apt.conf apt-get install -qq --download-only --no-install-recommends "${@:3}"
  for package in "$apt"/archives/*.deb; do
    dpkg-deb --extract "$package" "$folder"
  done
  rm -r "$apt"
}

# Makes the libraries of a Debian root use each other rather than those of the system.
bind_debian_root() {
  local libraries=$1/usr/lib/x86_64-linux-gnu library
  # A library with a run path of its own does not inherit the program's.
  for library in "$libraries"/libLLVM*; do
    # shellcheck disable=SC2016 # The loader expands it.
    [[ -L $library ]] || patchelf --set-rpath '$ORIGIN' "$library"
  done
  # Debian 12 has not yet moved its C library into /usr.
  if [[ -d $1/lib/x86_64-linux-gnu ]]; then
    cp -a "$1"/lib/x86_64-linux-gnu/. "$libraries"
  fi
}

# fetch_rocm VERSION FOLDER: does nothing if it is there. An interrupted fetch starts afresh.
fetch_rocm() {
  local version=$1 folder=$2 opencl=(rocm-opencl-icd ocl-icd-libopencl1 clinfo)
  [[ ! -e $folder/fetched ]] || return 0
  echo "amd-sim: fetching ROCm $version into $folder" >&2
  rm -rf "$folder"
  case $version in
    5.2) unpack_debian "$folder" bookworm libamdhip64-5 libhiprtc-builtins5 ;;
    5.7)
      unpack_debian "$folder" trixie libamdhip64-5 libhiprtc-builtins5 libclang-common-17-dev \
        "${opencl[@]}"
      ;;
    6.3)
      command -v micromamba >/dev/null || fail "ROCm 6.3 comes from conda-forge; install micromamba"
      micromamba create -q -y -p "$folder" --override-channels -c conda-forge hip-runtime-amd=6.3.3
      ;;
    6.4)
      unpack_debian "$folder" unstable libamdhip64-dev libamd-comgr-dev "${opencl[@]}"
      compgen -G "$folder/usr/lib/*/libamdhip64.so.6.4.*" >/dev/null ||
        fail "Debian unstable no longer has ROCm 6.4"
      ;;
  esac
  [[ ! -d $folder/usr ]] || bind_debian_root "$folder"
  touch "$folder/fetched"
}
