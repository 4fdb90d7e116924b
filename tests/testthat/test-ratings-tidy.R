test_that("reliability is near the squared correlation with the truth", {
  data <- simulate_seeded(1, 30, 2, 60, sd_error = 2)
  fit <- i3_mixed(data, h = 2)
  values <- impressions(fit)
  expect_equal(
    glance(fit)$reliability,
    stats::cor(values$impression, truth_of(values, data))^2,
    tolerance = 0.03
  )
  expect_equal(sum(variance_components(fit)$share), 1)
})

test_that("the tuning table marks one choice", {
  for (model in list(i3_fit, i3_mixed)) {
    fit <- model(sim_morality, h = 0:3)
    grid <- tidy(fit, "tuning")
    expect_identical(grid$h[grid$chosen], glance(fit)$h)
  }
  expect_equal(grid$AIC[grid$chosen], AIC(fit))
  fixed <- i3_fit(sim_morality, h = 1, ridge = 1)
  expect_error(tidy(fixed, "tuning"), class = "judgr_error_not_tuned")
})

test_that("tidy() takes broom's arguments, and ignores others", {
  fit <- i3_mixed(ragged_ratings(), h = 1)
  expect_identical(
    tidy(fit, conf.int = TRUE, conf.level = 0.8), tidy(fit, level = 0.8)
  )
  expect_identical(tidy(fit, effects = "fixed")[-1], tidy(fit))
})
