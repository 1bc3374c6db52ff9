# Reads lines of a side (vendor or gpx), a label, a unit and a figure, between tabs. Prints each
# label's two medians and their ratio, and fails if gpx has no figure for one. The vendor may lack
# one, as NVIDIA's OpenCL has no halves.
BEGIN { FS = "\t" }

!($2 in units) {
  labels[++rows] = $2
  units[$2] = $3
}

# Keeps each series sorted.
{
  for (at = ++counts[$1, $2]; at > 1 && figures[$1, $2, at - 1] > $4 + 0; at--)
    figures[$1, $2, at] = figures[$1, $2, at - 1]
  figures[$1, $2, at] = $4 + 0
}

function median(side, label) { return figures[side, label, int((counts[side, label] + 1) / 2)] }

function shown(figure) { return figure > 0 ? sprintf(figure < 100 ? "%.2f" : "%.0f", figure) : "-" }

END {
  for (row = 1; row <= rows; row++) {
    vendor = median("vendor", labels[row])
    gpx = median("gpx", labels[row])
    ratio = gpx <= 0 ? "failed" : vendor <= 0 ? "-" : sprintf("%.3fx", gpx / vendor)
    printf "%-42s %-7s %9s %9s %7s\n", labels[row], units[labels[row]], shown(vendor), shown(gpx), ratio
    if (ratio == "failed") status = 1
  }
  exit status
}
