test_that("the paper's process obeys its recursion", {
  data <- simulate_seeded(1, 10, 3, 1, process = "paper")
  now <- 2:30
  expect_equal(
    data$rating[now],
    data$truth[now] + data$truth[now - 1] - data$rating[now - 1]
  )
  expect_equal(data$rating[[1]], data$truth[[1]] - 1)
  expect_true(all(data$truth %in% c(2, 4, 6, 8)))
})

test_that("regressing on the truth finds the weights and the error", {
  data <- simulate_seeded(1, 50, 4, 100, sd_level = 0)
  now <- which(data$trial > 2)
  lags <- function(x) cbind(x[now - 1], x[now - 2])
  model <- stats::lm(
    data$rating[now] ~ data$truth[now] + lags(data$truth) + lags(data$rating)
  )
  expect_lt(max(abs(coef(model)[-1] - c(1, -0.25, -0.15, 0.35, 0.1))), 0.03)
  expect_equal(stats::sigma(model), 1, tolerance = 0.02)
})

test_that("the slowest drift is a random walk, and a scale rounds and bounds", {
  data <- simulate_seeded(
    1, 99, 99, 1, w = 0, g = 0, sd_error = 0, sd_drift = 10, drift_trials = 5000
  )
  expect_equal(stats::sd(diff(data$rating - data$truth)), 0.2, tolerance = 0.02)
  expect_error(i3_simulate(drift = 0.2), "drift")
  expect_setequal(simulate_seeded(1, scale = c(3, 7))$rating, 3:7)
})

test_that("a design keeps its rows and its truth", {
  design <- withr::with_seed(1, i3_design(4, 2, 2)[sample(16), ])
  design$truth <- design$stimulus * 2
  data <- i3_simulate(design = design, w = 0, g = 0, sd_error = 0)
  expect_equal(data[names(design)], design)
  expect_equal(data$rating, design$truth)
})

test_that("arguments that would be ignored or explode are refused", {
  expect_snapshot(error = TRUE, {
    i3_simulate(process = "paper", w = 1)
    i3_simulate(passes = 3, design = i3_design(3))
    i3_simulate(scale = c(5, 1))
    i3_simulate(500, 2, 1, g = 5)
  })
})

test_that("the terms of real raters have the sizes that were asked for", {
  bare <- function(..., sd_error = 0, sd_stimulus = 0) {
    simulate_seeded(1, 20, 3, 600,
      w = 0, g = 0, sd_error = sd_error, sd_stimulus = sd_stimulus,
      sd_taste = 0, sd_level = 0, ...
    )
  }
  drifting <- matrix(bare(sd_drift = 2, drift_trials = 15)$rating, 60)
  expect_equal(stats::sd(drifting), 2, tolerance = 0.05)
  expect_equal(
    stats::cor(drifting[1, ], drifting[16, ]), exp(-1), tolerance = 0.2
  )
  shifted <- matrix(bare(run = "pass", sd_runs = 2)$rating, 20)
  expect_equal(shifted[1, ], shifted[20, ])
  expect_equal(stats::sd(shifted), 2, tolerance = 0.05)
  spreads <- function(data) tapply(data$rating, data$participant, stats::sd)
  stretched <- spreads(bare(sd_scale = 0.2, sd_stimulus = 1))
  expect_equal(stats::sd(stretched / mean(stretched)), 0.2, tolerance = 0.1)
  noisy <- spreads(bare(sd_noise = 0.5, sd_error = 1))
  expect_equal(stats::sd(log(noisy)), 0.5, tolerance = 0.1)
  shared <- bare(sd_shared_taste = c(1, 1))
  tastes <- tapply(
    shared$truth - 5.5, shared[c("participant", "stimulus")], mean
  )
  expect_identical(qr(tastes)$rank, 2L)
  expect_error(i3_simulate(sd_runs = 1), "needs runs")
  expect_error(i3_simulate(run = 2), class = "judgr_error_argument")
})
