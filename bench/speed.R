# Every speed ratio, each with its peer in the same run: Rscript bench/speed.R
for (file in Sys.glob("bench/speed-*.R")) {
  cat("\n==", file, "\n")
  source(file, local = new.env())
}
