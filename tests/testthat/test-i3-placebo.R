test_that("a real effect beats every shuffle", {
  skip_if_quick()
  withr::local_seed(1)
  for (model in list(i3_fit, i3_mixed)) {
    result <- i3_placebo(model(sim_morality[1:1500, ], h = 0:2), times = 19)
    expect_equal(result$p.value, 0.05)
    expect_length(result$shuffled[[1]], 19)
    expect_match(printed(result), "within passes .* The order of the trials")
  }
})

test_that("p values are uniform without an effect", {
  skip_if_quick()
  withr::local_seed(1)
  p <- replicate(60, {
    # Unlike i3_design()'s, these orders are as free as the shuffles.
    design <- i3_design(8, 4, 5)
    design$stimulus <- c(replicate(20, sample(8)))
    data <- i3_simulate(w = 0, g = 0, design = design)
    fit <- i3_fit(data, h = 0:1, ridge = 3)
    i3_placebo(fit, times = 9)$p.value
  })
  expect_lt(abs(mean(p) - 0.55), 0.1)
})

test_that("a shift between blocks is no effect once runs are given", {
  data <- simulate_seeded(1, 20, 4, 12, w = 0, g = 0)
  data$block <- (data$trial - 1) %/% 10
  withr::local_seed(1)
  data$rating <- data$rating +
    stats::rnorm(96, sd = 2)[interaction(data$block, data$participant)]
  whole <- i3_placebo(i3_fit(data, h = 0:2), 19)
  within <- i3_placebo(i3_fit(data, run = block, h = 0:2), 19)
  expect_equal(whole$p.value, 0.05)
  expect_gt(within$p.value, 0.05)
  expect_match(printed(within), "within runs and passes .* no evidence")
})

test_that("a placebo that could show nothing says so", {
  fit <- i3_fit(sim_morality[1:500, ], h = 0:1)
  expect_match(printed(i3_placebo(fit, 3)), "At least 19 shuffles")
  expect_error(i3_placebo(update(fit, h = 0)), class = "judgr_error_no_lags")
})

test_that("stopping at the best ridge finds what the whole grid finds", {
  for (seed in 1:4) {
    fit <- i3_fit(simulate_seeded(seed, 15, 3, 15), h = 0:3)
    best <- max(tidy(fit, "tuning")$reduction[-1])
    expect_equal(i3_placebo(fit, 1)$observed, best, tolerance = 0.01)
  }
})

test_that("a shuffled trial keeps its stimulus's group", {
  data <- simulate_seeded(1, 12, 2, 8)
  data$verb <- data$stimulus %% 4
  trials <- plain_mixed(data, h = 1, groups = verb)$trials
  withr::local_seed(1)
  shuffled <- shuffled_trials(trials, shuffle_blocks(trials)$index)
  expect_false(identical(shuffled$row, trials$row))
  verb <- shuffled$groups[[1]]
  expect_equal(verb$labels[verb$index], data$verb[shuffled$row])
})
