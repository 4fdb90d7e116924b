test_that("a candidate's score is that of a fit to the early trials alone", {
  data <- simulate_seeded(1, 10, 4, 6)
  data$rating[c(7, 35)] <- NA
  grid <- tidy(i3_fit(data, h = 0:2, ridge = c(1, 10)), "tuning")
  later <- data$trial > 30
  for (i in seq_len(nrow(grid))) {
    early <- i3_fit(
      data[!later, ],
      h = grid$h[[i]], ridge = max(grid$ridge[[i]], 1, na.rm = TRUE)
    )
    miss <- (data$rating - predict(early, data))[later]
    expect_equal(grid$error[[i]], mean(miss^2, na.rm = TRUE), tolerance = 1e-3)
  }
})

test_that("the winner is refitted to all the trials", {
  fit <- i3_fit(sim_morality)
  grid <- tidy(fit, "tuning")
  expect_equal(which(grid$chosen), which.min(grid$error))
  fixed <- i3_fit(sim_morality, h = fit$h, ridge = fit$ridge)
  expect_equal(impressions(fit), impressions(fixed))
})

test_that("tuning does no harm without an effect, and helps with one", {
  skip_if_quick()
  expect_gt(gain_over(1:20, i3_fit, 30, 2, 40, w = 0, g = 0), -2)
  expect_gt(gain_over(1:10, i3_fit, 30, 2, 40), 5)
})

test_that("plain means are a candidate unless h is fixed", {
  data <- simulate_seeded(1, 20, 3, 10, w = 0, g = 0)
  expect_identical(glance(i3_fit(data, h = 1:2))$h, 0L)
  fixed <- i3_fit(data, h = 2)
  expect_identical(glance(fixed)$h, 2L)
  expect_match(printed(fixed), "no ridge clearly beat plain means")
})

test_that("values of h that the data cannot support are dropped aloud", {
  data <- simulate_seeded(1, 6, 4, 1)
  expect_message(
    fit <- i3_fit(data), "h = 4, 5, 6, 7, 8, 9, and 10",
    class = "judgr_message_dropped_h"
  )
  expect_setequal(tidy(fit, "tuning")$h, 0:3)
  expect_error(
    i3_fit(data, h = 8:9), "early trials",
    class = "judgr_error_too_few_trials"
  )
})

test_that("tuning needs later trials that repeat early stimuli", {
  data <- simulate_seeded(1, 5, 8, 2)
  data$stimulus[data$trial > 30] <- 99
  expect_error(i3_fit(data), "cannot be tuned")
  expect_s3_class(quietly(i3_fit(data, validation = 20)), "i3_fit")
})
