# Expects the same result, and the same random numbers afterwards, from `work`
# under each kind of plan, and progress from the workers.
expect_same_under_plans <- function(work) {
  testthat::skip_on_cran()
  withr::defer(future::plan("sequential"))
  run <- function() {
    steps <- 0
    counter <- progressr::make_progression_handler(
      "count", list(update = function(...) steps <<- steps + 1),
      enable = TRUE, interval = 0
    )
    withr::local_options(progressr.enable = TRUE, progressr.handlers = counter)
    result <- withr::with_seed(1, list(work(), stats::runif(1)))
    testthat::expect_gt(steps, 1)
    result
  }
  future::plan("sequential")
  alone <- run()
  future::plan("multisession", workers = 2)
  testthat::expect_identical(run(), alone)
  future::plan("cluster", workers = c("localhost", "localhost"))
  testthat::expect_identical(run(), alone)
}
