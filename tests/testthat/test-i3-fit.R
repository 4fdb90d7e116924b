test_that("coefficients are named by kind and lag", {
  expect_named(coef(i3_fit(sim_morality, h = 2, ridge = 1)), c(
    "(Intercept)", "impression_lag0", "impression_lag1", "impression_lag2",
    "rating_lag1", "rating_lag2"
  ))
})

test_that("bad settings are refused by name", {
  expect_snapshot(error = TRUE, {
    i3_fit(sim_morality, h = 1.5)
    i3_fit(sim_morality, ridge = 0)
    i3_fit(sim_morality, validation = 2.5)
    i3_fit(sim_morality, lambda = 1)
  })
})

test_that("the defaults fit every real file", {
  for (name in c(
    "prices_furl", "lines_rouder", "duration_qu", "pain_woo",
    "faces_feed_attractiveness"
  )) {
    fit <- i3_fit(real_ratings(name))
    expect_true(glance(fit)$converged)
    expect_true(all(is.finite(impressions(fit)$impression)))
  }
})
