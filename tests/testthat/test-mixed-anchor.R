test_that("the anchor moves each participant as a whole, and nothing else", {
  data <- simulate_seeded(1, 7, 5, 5)
  start <- plain_mixed(data, run = pass, h = 2, anchor = "start")
  average <- update(start, anchor = "average")
  expect_equal(fitted(average), fitted(start))
  expect_equal(impressions(average)$se, impressions(start)$se)

  by_person <- function(x) as.vector(tapply(x, data$participant, mean))
  expect_equal(by_person(augment(average)$.contamination), double(5))
  shift <- augment(average)$.impression - augment(start)$.impression
  expect_equal(
    shift, by_person(augment(start)$.contamination)[data$participant]
  )
})

test_that("the model as written is kept where it is right, however strong", {
  skip_if_quick()
  for (seed in 1:3) {
    data <- simulate_seeded(seed, 30, 2, 20, w = c(-0.1, 0), g = c(0.45, 0.1))
    fit <- i3_mixed(data, h = 2)
    expect_equal(impressions(fit), impressions(update(fit, anchor = "start")))
  }
})

stepped <- simulate_seeded(1, 8, 6, 30)
stepped$rating <- stepped$rating + 4 * (stepped$trial %% 8 == 1)

test_that("a step at the start of each run is a term of its own", {
  fit <- i3_mixed(stepped, run = pass, h = 2)
  expect_match(printed(fit), "first trial \\(moved by (3\\.9|4)")
  expect_false("run_start" %in% doubts(fit)$kind)
  expect_lt(abs(coef(fit)[["rating_lag1"]] - 0.35), 0.08)
  expect_lt(abs(coef(fit)[[1]] - mean(stepped$truth)), 0.3)
  expect_gt(coverage_of(impressions(fit), stepped), 0.92)
})

test_that("that term is added to any that were asked for, if it is needed", {
  fit <- i3_mixed(stepped, run = pass, h = 1, allow_for = "noise")
  expect_identical(glance(fit)$allow_for, "first_trial, noise")
  expect_lt(abs(coef(fit)[[1]] - mean(stepped$truth)), 0.3)
  expect_lt(max(fit$sd), 2)
})

test_that("levels that go with scales do not move the intercept", {
  data <- simulate_seeded(1, 8, 4, 40, sd_level = 0.1, sd_taste = 0.3)
  stretch <- withr::with_seed(1, stats::rnorm(40, 1, 0.3))
  data$rating <- data$rating * stretch[data$participant]
  fit <- i3_mixed(data, h = 2)
  expect_lt(abs(coef(fit)[[1]] - mean(data$rating)), 0.3)
  expect_equal(
    fit$sd[["stimulus"]], stats::sd(stimulus_norms(fit)$baseline),
    tolerance = 0.15
  )
})

test_that("the plain model absorbs the step, and says so", {
  expect_message(
    fit <- plain_mixed(stepped, run = pass, h = 1),
    class = "judgr_message_run_start"
  )
  expect_match(report_text(fit)[["methods"]], "average level")
  expect_no_match(report_text(fit)[["results"]], "for stimulus")
  expect_gt(fit$sd[["stimulus"]], 3)
  expect_lt(pilot_effects(as_mixed(fit, NULL))$sd_stimulus, 2)
  level <- mean(stepped$rating)
  expect_equal(mean(impressions(fit)$impression), level, tolerance = 0.01)
  expect_equal(mean(stimulus_norms(fit)$norm), level, tolerance = 0.01)
  expect_warning(variance_components(fit), class = "judgr_warning_run_start")
  again <- decontaminate(fit, stepped)
  expect_equal(mean(again$impression), level, tolerance = 0.01)
  start <- quietly(update(fit, anchor = "start"))
  expect_gt(mean(impressions(start)$impression), level + 2)
})
