test_that("people with and without a pull are told apart", {
  withr::local_seed(1)
  data <- rbind(
    i3_simulate(15, 8, 1:12, w = -0.4, g = 0.5),
    i3_simulate(15, 8, 13:24, w = 0, g = 0)
  )
  shared <- plain_mixed(data, h = 1)
  fit <- update(shared, susceptibility = "individual")
  own <- susceptibility(fit)
  expect_equal(mean(own$susceptibility[1:12]), 2, tolerance = 0.15)
  expect_lt(abs(mean(own$susceptibility[13:24])), 0.3)
  expect_equal(coef(fit)[["rating_lag1"]], 0.25, tolerance = 0.15)
  expect_lt(anova(shared, fit)[["Pr(>Chisq)"]][[2]], 0.001)
  expect_match(printed(fit), "SD of participants' susceptibility")
  expect_match(report_text(fit)[["results"]], "susceptibility")

  # The spread between people is doubt about the group's mean weight.
  by_model <- function(fit) fit$weight_doubt$model$covariance[2, 2]
  expect_gt(by_model(fit), 4 * by_model(shared))
  expect_gt(vcov(shared)[4, 4], 4 * by_model(shared))
})

test_that("the impressions are the dense posterior at those factors", {
  data <- simulate_seeded(1, 6, 10, 8, sd_susceptibility = 0.6)
  fit <- plain_mixed(data,
    h = 1, susceptibility = "individual", anchor = "start"
  )
  factors <- susceptibility(fit)$susceptibility
  expect_gt(stats::sd(factors), 0.1)
  dense <- dense_at(fit, data, susceptibility = factors)
  expect_equal(augment(fit)$.impression, dense$impression, ignore_attr = TRUE)
})

test_that("people who do not differ stay near 1", {
  fit <- i3_mixed(
    simulate_seeded(1, 20, 4, 30),
    h = 2, susceptibility = "individual"
  )
  expect_lt(max(abs(susceptibility(fit)$susceptibility - 1)), 0.15)
})

test_that("a fit without susceptibilities says why", {
  fit <- i3_mixed(ragged_ratings(), h = 1)
  expect_error(susceptibility(fit), "individual")
  expect_error(susceptibility(update(fit, h = 0)), "no sequential effect")
})

test_that("errors that persist do not upset the search", {
  skip_if_quick()
  skip_on_cran()
  prices <- real_ratings("prices_furl")
  fit <- plain_mixed(prices, h = 10, susceptibility = "individual")
  expect_true(glance(fit)$converged)
  expect_gt(min(tidy(fit)$std.error[-2]), 0.005)
})

test_that("susceptibility works beside the other terms", {
  data <- simulate_seeded(1, 15, 8, 16,
    sd_susceptibility = 0.6, sd_drift = 0.8, sd_noise = 0.3
  )
  fit <- i3_mixed(data,
    h = 2, susceptibility = "individual", allow_for = c("drift", "noise")
  )
  expect_true(glance(fit)$converged)
  expect_gt(fit$susceptibility$sd, 0.3)
  dense <- dense_at(fit, data[1:240, ],
    susceptibility = susceptibility(fit)$susceptibility[1:2],
    noise = raters(fit)$noise[1:2]
  )
  expect_gt(stats::cor(baseline_shift(fit)[1:240], dense$shift), 0.95)
})
