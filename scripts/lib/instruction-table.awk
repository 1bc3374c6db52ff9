# The table of scripts/count-instructions. It reads BACKEND.counts, from the simulator, and
# BACKEND.results, with each result's case, status and details. It fails if a kernel has no count.

# The value of NAME in a list of NAME=VALUE.
function value_of(name, list) {
  if (!match(" " list, " " name "=[^ ;]*")) return ""
  return substr(list, RSTART + length(name) + 1, RLENGTH - length(name) - 2)
}

# A SIMD of gfx1100 has 1,536 registers a lane for waves of 32, and one of gfx90a has 512.
function waves_for(registers,   is_rdna, step, most, waves) {
  is_rdna = gpu == "gfx1100"
  step = is_rdna ? 24 : 8
  most = is_rdna ? 16 : 8
  if (registers == "") return "?"
  waves = int((is_rdna ? 1536 : 512) / (step * (registers > 0 ? int((registers + step - 1) / step) : 1)))
  return waves < most ? waves : most
}

{ backend = FILENAME; sub(/\..*/, "", backend) }

FILENAME ~ /counts$/ {
  sub(/\.kd$/, "", $1)
  instructions[backend, $1] = $3
  next
}

{
  name = value_of("kernel", $1) value_of("name", $1)
  gsub(/-/, "_", name)
  if (!(name in kind)) { order[++kernels] = name; kind[name] = "buffer" }
  if (value_of("takes_images", $3) != "") kind[name] = "image"
  is_ok[backend, name] = $2 == "ok"
  registers[backend, name] = value_of("registers", $3)
}

END {
  row = "%-31s %-6s %9s %9s %7s %5s %4s %4s %3s\n"
  printf "%-31s %-6s %19s %7s %10s %8s\n", "kernel", "kind", "instructions", "ratio", "registers", "waves"
  for (i = 1; i <= kernels; ++i) {
    name = order[i]
    amd = instructions["opencl", name]
    gpx = instructions["hip", name]
    if (!is_ok["opencl", name] || !is_ok["hip", name] || !amd || !gpx) {
      printf "%-31s has no count on both runtimes, and is left out\n", name
      failed = 1
      continue
    }
    printf row, name, kind[name], amd, gpx, sprintf("%.3fx", gpx / amd),
      registers["opencl", name], registers["hip", name],
      waves_for(registers["opencl", name]), waves_for(registers["hip", name])
    sum[kind[name]] += log(gpx / amd)
    ++count[kind[name]]
  }
  for (i = 1; i <= split("buffer image", kinds, " "); ++i) {
    if (count[kinds[i]]) {
      printf "Geometric mean of %d %s kernels: %.3fx\n", count[kinds[i]], kinds[i],
        exp(sum[kinds[i]] / count[kinds[i]])
    }
  }
  print ""
  exit failed || kernels == 0
}
