test_that("residuals are scores less their mean at that distance", {
  withr::local_seed(1)
  orders <- all_positions(4)
  distance <- apply(orders, 1, slow_distance, 1:4)
  answers <- quick_fit(long_orderings(orders))$tasks[[1]]$witnesses
  scores <- (2 * orders - 5) / 3
  exact <- scores - apply(scores, 2, ave, distance)
  found <- order_residuals(answers, 1:4, 4000)$residuals
  expect_lt(max(abs(found - exact)), 0.08)
})

test_that("residuals have no bias that a large crowd would show", {
  skip_if_quick()
  withr::local_seed(1)
  top <- subset(mallows_simulate(1:6, 3000, 1.2), position <= 2)
  some <- mallows_simulate(1:4, 3000, 1.2)
  shown <- replicate(3000, sort(sample(6, 4)))
  some$item <- shown[cbind(some$item, some$participant)]
  data <- list(last = top, unknown = some)
  for (unranked in names(data)) {
    fit <- quick_fit(
      data[[unranked]], unranked = unranked, draws = 4, shared_error = 0
    )
    left <- order_residuals(fit$tasks[[1]]$witnesses, 1:6, 24)$residuals
    expect_lt(max(abs(colSums(left)) / sqrt(colSums(left^2))), 3.3)
  }
})

test_that("the model's own data are seldom resampled", {
  skip_if_quick()
  withr::local_seed(1)
  resampled <- replicate(60, {
    data <- mallows_simulate(6, 60, 0.6, lambda = 4)
    data <- data[data$position <= 3 | data$participant > 20, ]
    fit <- quick_fit(data, unranked = "last", chains = 1, shared_error = 0)
    is_resampled(fit$tasks[[1]])
  })
  expect_lte(sum(resampled), 2)
})

test_that("a pair that a crowd splits on is as sure as in resamples", {
  withr::local_seed(1)
  data <- camped(list(letters[1:5], letters[c(1, 3, 2, 4, 5)]), c(208, 192), 50)
  for (ability in c("individual", "shared")) {
    fit <- quietly(mallows_fit(data, ability = ability, shared_error = 0))
    found <- of_consensus(fit)["b", "c"]
    expect_lt(abs(found - 1 + pbinom(200, 400, 0.52)), 0.07)
    expect_equal(consensus(fit)$p_order[[1]], found)
    expect_identical(glance(fit)$p_order, consensus(fit)$p_order[[1]])
  }
  expect_match(report_text(fit)[["methods"]], "bootstrap samples")
  expect_output(print(fit), "resampling")
})

test_that("either of two opposed camps could be the larger next time", {
  withr::local_seed(1)
  data <- camped(list(letters[1:6], letters[6:1]), c(26, 24), 4)
  fit <- quietly(mallows_fit(data, shared_error = 0))
  expect_lt(abs(of_consensus(fit)["a", "f"] - 0.6), 0.15)
})

test_that("the whole order of cars holds as often as in resamples", {
  withr::local_seed(1)
  cars <- read.csv(real_data("rankings", "cars.csv.gz"))
  fit <- quietly(mallows_fit(cars, unranked = "last", shared_error = 0))
  expect_lt(abs(consensus(fit)$p_order[[1]] - 0.6), 0.12)
})

test_that("a camp's split pair is unsure too", {
  withr::local_seed(1)
  orders <- list(letters[1:6], letters[c(1, 3, 2, 4:6)], letters[6:1])
  fit <- quick_fit(
    camped(orders, c(104, 96, 100), 3), camps = 2, draws = 2000,
    shared_error = 0
  )
  expect_true(is_resampled(fit$tasks[[1]]))
  expect_lt(abs(of_consensus(fit)[[1]]["b", "c"] - 0.5), 0.45)
  expect_gt(of_consensus(fit)[[2]]["c", "b"], 0.99)
  shares <- camps(fit, "shares")
  expect_true(shares$lower[[1]] < 2 / 3 && 2 / 3 < shares$upper[[1]])
})
