test_that("a fit prints its answer, its doubts and what to call next", {
  null <- simulate_seeded(1, 20, 2, 20, w = 0, g = 0)
  expect_snapshot({
    i3_fit(sim_morality, h = 0:3)
    i3_fit(null)
    i3_fit(null, h = 0)
    i3_mixed(sim_morality, h = 0:3)
    i3_mixed(null, h = 0:3)
    i3_mixed(null, h = 0)
  })
})

test_that("a summary adds the tables", {
  data <- ragged_ratings()
  expect_match(
    printed(summary(i3_fit(data, h = 1, ridge = 1))),
    "6 more are missing.*has not been tested.*Weights.*rating_lag1.*Fit"
  )
  expect_match(printed(summary(i3_mixed(data, h = 1))), "Variances.*taste")
})
