# The check against BayesMallows, which takes too long to compile for it to be a
# suggested package: Rscript .ci/peers.R
library(judgr)
library(testthat)
source("tests/testthat/helper-mallows.R")

test_that("a shared theta agrees with BayesMallows", {
  withr::local_seed(1)
  ranks <- rmallows(20, 1:6, 0.4)
  peer <- BayesMallows::compute_mallows(
    BayesMallows::setup_rank_data(ranks),
    model_options = BayesMallows::set_model_options(metric = "kendall"),
    compute_options = BayesMallows::set_compute_options(
      nmc = 60000, leap_size = 2, rho_thinning = 5, alpha_prop_sd = 0.4
    ),
    priors = BayesMallows::set_priors(gamma = 1, lambda = 0.1)
  )
  # Its alpha is 6 theta, so this is the same exponential prior.
  fit <- mallows_fit(
    long_orderings(ranks),
    ability = "shared", theta0 = 1 / 0.6, lambda = 0.6
  )
  order <- consensus(fit)
  places <- tapply(peer$rho$value, peer$rho$item, mean)
  expect_lt(max(abs(order$mean_position[order(order$item)] - places)), 0.1)
  expect_equal(
    coef(fit)[["theta"]], median(peer$alpha$value) / 6,
    tolerance = 0.02
  )
})
