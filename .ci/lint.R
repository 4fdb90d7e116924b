# Lints all R code, scripts and vignettes too, against the installed package.
files <- list.files(
  c("R", "tests", "tools", "bench", "data-raw", "vignettes", "inst", ".ci"),
  "[.](R|Rmd)$",
  recursive = TRUE, full.names = TRUE
)
# Tests and scripts call what their helpers define, and what they attach.
library(judgr)
library(testthat)
invisible(source_test_helpers("tests/testthat", env = globalenv()))
source("tools/setup.R")
source("bench/timing.R")
source("bench/lagged-lmer.R")
source("inst/rmarkdown/report.R")

by_file <- parallel::mclapply(files, lintr::lint, mc.cores = 2)
stopifnot(vapply(by_file, inherits, logical(1), "lints"))
lints <- unlist(by_file, recursive = FALSE)
for (lint in lints) {
  cat(sprintf("%s:%d: %s\n", lint$filename, lint$line_number, lint$message))
}
cat(length(lints), "lints in", length(files), "files\n")
quit(status = as.integer(length(lints) > 0))
