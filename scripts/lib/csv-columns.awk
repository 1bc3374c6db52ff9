# awk -v names='a b' -f csv-columns.awk FILE...: prints the named columns of gpx-run's CSV files,
# between tabs and without the headings.

# A quoted field may hold line breaks, so a record ends where its quotes are even.
{ record = record $0 }
gsub(/"/, "\"", record) % 2 == 1 { record = record " "; next }
{
  sub(/\r$/, "", record)
  parts = split(record, part, "\"")
  record = ""
  for (i = 1; i <= parts; ++i) {
    if (i % 2 == 1) gsub(/,/, "\t", part[i])
    record = record part[i]
  }
  fields = split(record, field, "\t")
  record = ""
}
FNR == 1 {
  for (i = 1; i <= fields; ++i) column[field[i]] = i
  next
}
{
  count = split(names, name, " ")
  for (i = 1; i <= count; ++i) printf "%s%s", field[column[name[i]]], i < count ? "\t" : "\n"
}
