test_that("the pull can differ between groups", {
  withr::local_seed(1)
  data <- rbind(
    cbind(i3_simulate(15, 4, 1:12, w = -0.3, g = 0.45), group = "a"),
    cbind(i3_simulate(15, 4, 13:24, w = 0, g = 0), group = "b")
  )
  data$stimulus <- paste(data$group, data$stimulus)
  fit <- plain_mixed(data, carryover = ~group, h = 1)
  ends <- confint(fit, c("impression_lag1:groupb", "rating_lag1:groupb"))
  expect_true(all(ends[, 1] < c(0.3, -0.45) & c(0.3, -0.45) < ends[, 2]))
  expect_lt(carryover_tests(fit)$p.value, 0.001)
  expect_match(printed(fit), "pull of the previous trial depended on group")
  spread <- tapply(augment(fit)$.contamination, data$group, stats::sd)
  expect_gt(spread[["a"]], 3 * spread[["b"]])
})

test_that("the pull can depend on a number, in that number's units", {
  withr::local_seed(1)
  data <- i3_simulate(20, 3, 25, w = 0, g = 0, sd_level = 0, mean = 0)
  data$gap <- ifelse(data$trial == 1, NA, stats::runif(nrow(data), 0, 10))
  for (row in which(data$trial > 1)) {
    data$rating[[row]] <- data$rating[[row]] +
      (0.5 - 0.05 * data$gap[[row]]) * data$rating[[row - 1]]
  }
  fit <- expect_silent(plain_mixed(data, carryover = ~gap, h = 1))
  expect_equal(coef(fit)[["rating_lag1"]], 0.25, tolerance = 0.2)
  expect_equal(
    sum(coef(fit)[c("rating_lag1:gap", "impression_lag1:gap")]) / -0.05, 1,
    tolerance = 0.2
  )
})

test_that("a sham moderator is not found, though people differ in their pull", {
  skip_if_quick()
  p <- sapply(1:40, function(seed) {
    data <- simulate_seeded(seed, 10, 4, 12, sd_susceptibility = 0.35)
    data$group <- data$participant > 6
    carryover_tests(plain_mixed(data, carryover = ~group, h = 1))$p.value
  })
  expect_lte(sum(p < 0.05), 4)
  expect_gt(sum(p < 0.5), 8)
})

test_that("carryover needs lags, and its tests need carryover", {
  data <- small_experiment()
  expect_error(i3_mixed(data, carryover = ~group, h = 0), "above 0")
  expect_error(
    carryover_tests(plain_mixed(data, h = 1)),
    class = "judgr_error_no_carryover"
  )
})
