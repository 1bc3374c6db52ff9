# Turns clpeak's report into lines of a label, a unit and a figure, between tabs.
BEGIN {
  units["(GBPS)"] = "GB/s"
  units["(GFLOPS)"] = "GFLOP/s"
  units["(GIOPS)"] = "GIOP/s"
}

NF == 0 { unit = "" }

$NF in units {
  unit = units[$NF]
  kind = /^ *Global/ ? "bandwidth, " : /24bit/ ? "24-bit, " : /^ *Transfer/ ? "" : "compute, "
}

unit != "" && /: [0-9][0-9.]*$/ {
  label = $0
  gsub(/^ +| *:.*/, "", label)
  print "clpeak " kind label "\t" unit "\t" $NF
}
