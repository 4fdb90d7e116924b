test_that("placebo runs and plans do not depend on the workers", {
  fit <- i3_fit(sim_morality, h = 0:2)
  expect_same_under_plans(function() {
    list(
      i3_placebo(fit, times = 19),
      i3_plan(passes = 2:3, participants = 10, times = 4)
    )
  })
})

test_that("jobs go to the workers, and jobs within them stay there", {
  skip_on_cran()
  withr::defer(future::plan("sequential"))
  future::plan("multisession", workers = 2)
  nested <- function(job) {
    unlist(map_jobs(1:2, function(job) Sys.getpid()))
  }
  environment(nested) <- asNamespace("judgr")
  processes <- sapply(map_jobs(1:4, nested), unique)
  expect_length(processes, 4)
  expect_length(setdiff(processes, Sys.getpid()), 2)
})

test_that("jobs have their own streams, and leave the generator as it was", {
  withr::local_seed(1, .rng_kind = "L'Ecuyer-CMRG")
  draws <- unlist(map_jobs(1:50, function(job) stats::runif(1)))
  expect_length(unique(draws), 50)
  expect_identical(RNGkind()[[1]], "L'Ecuyer-CMRG")
})

test_that("a user's own handler gets the progress, and no other does", {
  steps <- c(own = 0, default = 0)
  counter <- function(name) {
    progressr::make_progression_handler(
      name, list(update = function(...) steps[[name]] <<- steps[[name]] + 1),
      enable = TRUE, interval = 0
    )
  }
  withr::local_options(
    progressr.enable = TRUE, progressr.handlers = counter("default")
  )
  progressr::with_progress(map_jobs(1:3, identity), handlers = counter("own"))
  expect_gt(steps[["own"]], 1)
  progressr::without_progress(map_jobs(1:3, identity))
  expect_identical(steps[["default"]], 0)
  map_jobs(1:3, identity)
  expect_gt(steps[["default"]], 1)
})
