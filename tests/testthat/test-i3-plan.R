test_that("without an effect, the error of means falls as one over passes", {
  withr::local_seed(1)
  plan <- i3_plan(
    passes = 2:3, participants = 20, w = 0, g = 0, sd_error = 2,
    times = 20
  )
  expect_equal(plan$baseline_error, 4 / 2:3, tolerance = 0.03)
  expect_equal(plan$extra_pass, 100 / 3:4, tolerance = 0.06)
  expect_lt(max(abs(plan$reduction)), 1)
  expect_match(printed(plan), "worth less than another pass at 2 or 3 passes")
})

test_that("on the paper's process the fit is worth more than a pass", {
  withr::local_seed(1)
  plan <- i3_plan(
    passes = 3, participants = c(3, 1), stimuli = 10, process = "paper",
    h = 1, ridge = 0.01, times = 5
  )
  expect_identical(plan$participants, c(1L, 3L))
  expect_true(all(plan$reduction > 90 & plan$worth_a_pass))
  expect_match(printed(plan), "worth at least another pass")
})

test_that("a pilot lends its effects, and arguments override them", {
  withr::local_seed(1)
  data <- i3_simulate(12, 4, 30, sd_error = 3)
  plan <- function(pilot, ...) {
    i3_plan(pilot, passes = 4, participants = 30, times = 4, ...)
  }
  pilot <- i3_fit(data, h = 0:2)
  expect_equal(
    plan(pilot)$baseline_error, errors_of(pilot, data)[["plain"]],
    tolerance = 0.2
  )
  expect_lt(plan(pilot, sd_error = 0.1)$baseline_error, 0.5)
  pooled <- plan(i3_mixed(data, h = 0))
  expect_equal(pooled$pooling, pooled$reduction, tolerance = 0.05)
})

test_that("a verdict within the noise of the simulation is not given", {
  # Two studies whose fit beats a further pass by 0.2, and by 0.1 or -0.05.
  runs <- lapply(c(0.4, 0.55), function(second) {
    rbind(
      plain = 1, fitted = c(0.3, second), pooled = 1, failed = 0, longer = 0.5
    )
  })
  table <- tibble::tibble(summarise_plan(runs, 10), passes = 2:3)
  expect_identical(table$worth_a_pass, c(TRUE, TRUE))
  expect_match(
    plan_verdict(table), "least another pass at 2 passes; too close .* at 3"
  )
})

test_that("doubts about the pilot are printed with the plan", {
  withr::local_seed(1)
  pilot <- quietly(i3_mixed(i3_simulate(12, 1, 10), h = 1))
  plan <- i3_plan(pilot, passes = 1, participants = 5, times = 2)
  expect_match(printed(plan), "About the pilot: Nobody rated a stimulus twice")
})

test_that("studies too small to fit count as plain means, and are counted", {
  plan <- i3_plan(passes = 2, participants = 1, stimuli = 2, times = 2)
  expect_equal(plan$reduction, 0)
  expect_match(printed(plan), "2 simulated studies had too few trials")
})

test_that("bad plans are refused before any simulation", {
  expect_snapshot(error = TRUE, {
    i3_plan(passes = 1)
    i3_plan(weights = 1)
    i3_plan(sd_error = -1)
    i3_plan(method = "i3_mixed", ridge = 1)
  })
})

test_that("a pilot's drift and rater terms reach the plan", {
  withr::local_seed(1)
  data <- i3_simulate(15, 4, 20,
    sd_drift = 1, run = "pass", sd_runs = 1, sd_scale = 0.5, sd_noise = 0.4,
    sd_shared_taste = 1.2
  )
  terms <- setdiff(optional_terms, c("first_trial", "spread"))
  pilot <- i3_mixed(data, run = pass, h = 2, allow_for = terms)
  expect_identical(simulated_terms(pilot_effects(pilot)), terms)
  plan <- i3_plan(pilot, passes = 4, participants = 20, times = 3)
  expect_equal(
    plan$baseline_error, errors_of(pilot, data)[["plain"]],
    tolerance = 0.3
  )
  expect_gt(plan$reduction, 20)
})
