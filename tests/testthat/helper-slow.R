# For the top of a long simulation, which then runs only in `bash .ci/run all`.
# Coverage and the sanitizers skip it too, so leave each model some quick check
# against an independent reference.
skip_if_quick <- function() {
  testthat::skip_if_not(
    identical(Sys.getenv("JUDGR_SLOW_TESTS"), "true"),
    "slow, and JUDGR_SLOW_TESTS is not true"
  )
}
