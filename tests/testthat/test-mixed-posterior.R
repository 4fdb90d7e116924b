test_that("standard errors add a little to the dense posterior's", {
  data <- ragged_ratings(1, 12)
  fit <- i3_mixed(data, h = 1)
  values <- impressions(fit)
  data$truth <- sqrt(dense_at(fit, data)$variance)
  ratio <- values$se / truth_of(values, data)
  expect_true(all(ratio > 1 & ratio < 1.25))
})

test_that("the weights' standard errors match their spread over studies", {
  runs <- sapply(1:150, function(seed) {
    terms <- tidy(i3_mixed(simulate_seeded(seed, 12, 3, 15), h = 2))[-(1:2), ]
    c(terms$estimate, terms$std.error)
  })
  ratio <- rowMeans(runs[5:8, ]) / apply(runs[1:4, ], 1, stats::sd)
  expect_true(all(abs(ratio - 1) < 0.15))
})

test_that("intervals for norms cover the population's values", {
  withr::local_seed(1)
  covered <- replicate(150, {
    norm <- stats::rnorm(12, 5, 1.5)
    design <- i3_design(12, 2, 20)
    cell <- interaction(design$stimulus, design$participant)
    design$truth <- norm[design$stimulus] + stats::rnorm(240)[cell] +
      stats::rnorm(20, sd = 0.7)[design$participant]
    norms <- stimulus_norms(i3_mixed(i3_simulate(design = design), h = 2))
    mean(norms$lower < norm & norm < norms$upper)
  })
  expect_lt(abs(mean(covered) - 0.95), 0.025)
})
