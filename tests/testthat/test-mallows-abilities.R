test_that("abilities and their draws equal direct integration", {
  withr::local_seed(1)
  answers <- rbind(1:4, c(1, 2, 4, 3), c(4, 2, 3, 1), c(1, 2, 2, NA))
  orders <- all_positions(4)
  edges <- seq(0, 12, by = 0.002)
  theta <- edges[-1] - 0.001
  prior <- diff(pgamma(edges, 2, 2))
  weight <- slow_posterior(answers, NULL, "individual", "unknown", 1, 2)
  exact <- apply(answers, 1, function(answer) {
    given <- t(slow_likelihood(answer, orders, theta)) * prior
    mass <- c(proportions(given, 2) %*% weight$witnesses)
    c(sum(mass * theta), theta[findInterval(c(0.05, 0.95), cumsum(mass))])
  })
  fit <- mallows_fit(
    long_orderings(answers),
    unranked = "unknown", theta0 = 1, lambda = 2, draws = 5000
  )
  found <- abilities(fit, level = 0.9)
  expect_equal(
    rbind(found$theta, found$lower, found$upper), exact, tolerance = 0.01
  )
  expect_identical(found$pairs, c(6L, 6L, 6L, 2L))
  order <- consensus(fit)
  expect_equal(
    found$distance,
    apply(answers, 1, slow_distance, order$position[order(order$item)])
  )
  draws <- unclass(as_draws(fit))[, , sprintf("theta[%d]", 1:4)]
  expect_equal(unname(apply(draws, 3, mean)), exact[1, ], tolerance = 0.02)
  expect_equal(
    unname(apply(draws, 3, quantile, 0.95)), exact[3, ], tolerance = 0.03
  )
})

test_that("abilities track the true ones", {
  withr::local_seed(1)
  data <- mallows_simulate(30, 100, 0.2, lambda = 10)
  found <- abilities(quick_fit(data))
  truth <- data$theta[data$position == 1]
  expect_gt(cor(found$theta, truth), 0.9)
  expect_gt(mean(found$lower < truth & truth < found$upper), 0.88)
})
