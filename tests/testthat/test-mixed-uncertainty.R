test_that("standard errors add a little to the dense posterior's", {
  data <- ragged_ratings(1, 12)
  fit <- plain_mixed(data, h = 1)
  values <- impressions(fit)
  data$truth <- sqrt(dense_at(fit, data)$variance)
  ratio <- values$se / truth_of(values, data)
  expect_true(all(ratio > 1 & ratio < 1.25))
})

test_that("the weights' standard errors match their spread over studies", {
  skip_if_quick()
  runs <- sapply(1:150, function(seed) {
    terms <- tidy(
      plain_mixed(simulate_seeded(seed, 12, 3, 15), h = 2)
    )[-(1:2), ]
    c(terms$estimate, terms$std.error)
  })
  ratio <- rowMeans(runs[5:8, ]) / apply(runs[1:4, ], 1, stats::sd)
  expect_true(all(abs(ratio - 1) < 0.15))
})

test_that("intervals for norms cover the population's values", {
  skip_if_quick()
  withr::local_seed(1)
  covered <- replicate(150, {
    norm <- stats::rnorm(12, 5, 1.5)
    design <- i3_design(12, 2, 20)
    cell <- interaction(design$stimulus, design$participant)
    design$truth <- norm[design$stimulus] + stats::rnorm(240)[cell] +
      stats::rnorm(20, sd = 0.7)[design$participant]
    norms <- stimulus_norms(plain_mixed(i3_simulate(design = design), h = 2))
    mean(norms$lower < norm & norm < norms$upper)
  })
  expect_lt(abs(mean(covered) - 0.95), 0.025)
})

covers <- function(seeds, ...) {
  mean(sapply(seeds, function(seed) {
    data <- simulate_seeded(seed, ..., w = -0.25, g = 0.35)
    ends <- confint(plain_mixed(data, h = 1), 3:4)
    ends[, 1] < c(-0.25, 0.35) & c(-0.25, 0.35) < ends[, 2]
  }))
}

test_that("intervals on the weights hold when people differ in them", {
  skip_if_quick()
  expect_gt(covers(1:150, 10, 12, 8, sd_susceptibility = 0.4), 0.9)
})

test_that("a tiny study's intervals allow for its overfitting", {
  skip_if_quick()
  expect_gt(covers(1:25, 30, 2, 1), 0.87)
})
