test_that("i3_fit() does not pass drift off as carry-over", {
  withr::local_seed(1)
  fit <- i3_fit(i3_simulate(30, 4, 30, w = 0, g = 0, sd_drift = 1))
  expect_gt(glance(fit)$h, 0)
  expect_true("drift" %in% doubts(fit)$kind)
  expect_no_match(printed(fit), "effect was found")
  expect_match(report_text(fit)[["results"]], "distinguished from slow drift")
  expect_match(printed(i3_placebo(update(fit, h = 0:2), 19)), "drift could be")
  expect_false("drift" %in% doubts(i3_fit(sim_morality))$kind)
})

test_that("the check holds under drift of any kind, and finds either pull", {
  skip_if_quick()
  rate <- function(...) {
    mean(vapply(1:40, function(seed) {
      is_beyond_drift(
        read_trials(simulate_seeded(seed, ...), simulated_columns)
      )
    }, logical(1)))
  }
  # A random walk, with steps of 0.3.
  expect_lte(
    rate(20, 4, 30, w = 0, g = 0, sd_drift = 30, drift_trials = 2e4), 0.1
  )
  expect_lte(
    rate(5, 30, 30, w = 0, g = 0, sd_drift = 2, drift_trials = 10), 0.1
  )
  expect_lte(rate(20, 6, 1, w = 0, g = 0, sd_drift = 1), 0.1)
  expect_gte(rate(20, 4, 30, w = -0.3, g = 0.3, sd_drift = 0.5), 0.9)
  expect_gte(rate(20, 4, 30, w = 0.3, g = -0.3), 0.9)
  expect_gte(rate(20, 4, 30, w = -0.1, g = 0), 0.9)
})
