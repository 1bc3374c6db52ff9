#!/usr/bin/env bash
# readme-commands.bash CLONE PROGRAMS: runs the `sh` blocks of CLONE/README.md as typed, in order and
# in one shell, with the built programs in the folder PROGRAMS. Each command must exit with 0, or
# with N if its comment says "exits with N".
set -euo pipefail

clone=$(readlink -f "${1:?name the clone}")
programs=$(readlink -f "${2:?name the folder of the built programs}")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
mkdir build scripts
ln -s "$clone/examples" examples
ln -s "$programs" build/bin

# A test must not install packages, rebuild the programs under the other tests, or start itself
# again. So scripts/build and scripts/test are not tested here: each must exist, and is replaced by
# a script that succeeds if it has no arguments. scripts/run is the real one. It is copied, not
# linked, so that it finds the replacement of scripts/build beside itself.
for script in build test; do
  if [[ ! -x $clone/scripts/$script ]]; then
    echo "scripts/$script is missing, or not executable" >&2
    exit 1
  fi
done
cat >scripts/build <<'END'
#!/usr/bin/env bash
[[ $# == 0 || $* == --opencl-only ]]
END
cat >scripts/test <<'END'
#!/usr/bin/env bash
[[ $# == 0 ]]
END
chmod +x scripts/build scripts/test
cp "$clone/scripts/run" scripts/run

# One command an element. A line that ends in a backslash stays with the next.
mapfile -d '' commands < <(awk '
  /^```/ { is_shell = ($0 == "```sh"); next }
  is_shell && NF { printf "%s%c", $0, (/\\$/ ? 10 : 0) }' "$clone/README.md")
if ((${#commands[@]} == 0)); then
  echo "README.md has no sh block" >&2
  exit 1
fi

for command in "${commands[@]}"; do
  echo "\$ $command"
  allowed=0
  if [[ $command =~ \#.*exits\ with\ ([0-9]+) ]]; then
    allowed=${BASH_REMATCH[1]}
  fi
  status=0
  eval "$command" </dev/null || status=$?
  if ((status != 0 && status != allowed)); then
    echo "This command of README.md exited with $status: $command" >&2
    exit 1
  fi
done
echo "All ${#commands[@]} commands passed."
