# Installs what is missing, builds this checkout into a temporary library and
# runs its tests: Rscript tools/test.R [pattern of test files]
# With JUDGR_SLOW_TESTS=true, it runs the long simulations too.
source("tools/setup.R")
install_missing(requirements("Suggests")[c("testthat", "callr")])

lib <- tempfile("library")
dir.create(lib)
install_judgr(lib)
.libPaths(c(lib, .libPaths()))
Sys.setenv(
  R_LIBS = paste(.libPaths(), collapse = .Platform$path.sep), NOT_CRAN = "true"
)

pattern <- commandArgs(trailingOnly = TRUE)
results <- as.data.frame(testthat::test_dir(
  "tests/testthat",
  package = "judgr", load_package = "installed",
  filter = if (length(pattern) > 0) pattern[[1]],
  reporter = "summary", stop_on_failure = FALSE
))

# A warning that no test expected counts as a failure.
failed <- sum(results$failed, results$error, results$warning)
cat(sprintf(
  "%d passed, %d failed, %d skipped\n",
  sum(results$passed), failed, sum(results$skipped)
))
quit(status = as.integer(failed > 0))
