# Runs `work`, a function that takes far longer than a second, in a child R
# process, and sends that process a real interrupt signal. `prepare` runs first
# and makes the argument of `work`; `after` shows that R is still usable.
expect_interruptible <- function(prepare, work, after) {
  testthat::skip_on_cran()
  testthat::skip_on_os("windows")
  testthat::skip_if_not_installed("callr")
  started <- withr::local_tempfile()
  steps <- lapply(list(prepare, work, after), `environment<-`, globalenv())
  child <- callr::r_bg(function(steps, started) {
    library(judgr)
    input <- steps[[1]]()
    file.create(started)
    ending <- tryCatch(
      class(steps[[2]](input)),
      interrupt = function(signal) "interrupted"
    )
    list(ending = ending, usable = steps[[3]]())
  }, list(steps, started))
  withr::defer(child$kill())

  while (child$is_alive() && !file.exists(started)) Sys.sleep(0.05)
  Sys.sleep(1.5)
  child$interrupt()
  child$wait(60000)
  testthat::expect_identical(
    child$get_result(), list(ending = "interrupted", usable = TRUE)
  )
}
