test_that("the fit matches the paper's steps written out densely", {
  data <- simulate_seeded(1, 8, 4, 3)
  for (setting in list(c(1, 0.01), c(2, 0.1), c(3, 1), c(5, 10))) {
    fit <- i3_fit(data, h = setting[[1]], ridge = setting[[2]])
    literal <- literal_i3(data, setting[[1]], setting[[2]])
    expect_lt(max(abs(impressions(fit)$impression - literal$impression)), 1e-4)
    expect_equal(unname(coef(fit)), literal$coefficients, tolerance = 1e-4)
    expect_equal(min(tidy(fit, "convergence")$objective), literal$objective)
  }
})

test_that("it still matches with runs, missing ratings and unequal designs", {
  for (seed in 1:3) {
    data <- ragged_ratings(seed)
    fit <- i3_fit(data, run = block, h = 2, ridge = 1)
    literal <- literal_i3(data, 2, 1, data$block)
    expect_lt(max(abs(impressions(fit)$impression - literal$impression)), 1e-4)
  }
})

test_that("the objective never rises", {
  for (seed in 1:20) {
    fit <- quietly(i3_fit(
      simulate_seeded(seed, 15, 2 + seed %% 2, 6),
      h = 1 + seed %% 5, ridge = 10^(seed %% 4 - 2)
    ))
    objective <- tidy(fit, "convergence")$objective
    expect_gt(length(objective), 1)
    expect_true(all(diff(objective) <= 0))
  }
})

test_that("the paper's artificial data are recovered better than it reports", {
  skip_if_quick()
  fixed <- function(data) i3_fit(data, h = 1, ridge = 0.01)
  expect_gt(gain_over(1:50, fixed, 10, 2, 1, process = "paper"), 80)
  expect_gt(gain_over(1:50, fixed, 10, 5, 3, process = "paper"), 99)
})

test_that("h = 0 is plain means", {
  data <- ragged_ratings()
  fit <- i3_fit(data, h = 0)
  means <- stats::aggregate(rating ~ stimulus + participant, data, mean)
  expect_equal(impressions(fit)$impression, means$rating)
  expect_equal(coef(fit), c("(Intercept)" = 0, impression_lag0 = 1))
})

test_that("collinear lags and a constant rater give finite estimates", {
  data <- simulate_seeded(2, 6, 4, 4)
  data$rating[data$participant == 2] <- 5
  expect_true(all(is.finite(impressions(quietly(i3_fit(data)))$impression)))

  # With exact repeats, each lagged impression equals its lagged rating.
  data$rating <- data$truth
  fit <- i3_fit(data, h = 3, ridge = 1)
  expect_equal(impressions(fit)$impression, impressions(fit)$baseline)
  expect_equal(unname(coef(fit)[-2]), double(7))
})

test_that("data that cannot support the model are refused", {
  once <- simulate_seeded(1, 10, 1, 3)
  expect_error(i3_fit(once), class = "judgr_error_no_repeats")
  few <- simulate_seeded(1, 4, 2, 1)
  expect_error(
    i3_fit(few, h = 2, ridge = 1), "needs 10 ratings.*have 6",
    class = "judgr_error_too_few_trials"
  )
})
